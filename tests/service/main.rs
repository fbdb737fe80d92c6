//! The real binary, over real HTTP and on the command line.

mod analyze;
mod batch;
mod command_line;
mod fixtures;
mod games;
mod legal_moves;
mod lifecycle;
mod limits;
mod observability;
mod openapi;
mod overload;
mod play;
mod problems;
mod readme;
mod script;
mod server;
mod solve;
