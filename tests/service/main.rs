//! The real binary, over real HTTP and on the command line.

mod admission;
mod agreement;
mod analyze;
mod api;
mod batch;
mod board_files;
mod book;
#[cfg(unix)]
mod bots;
mod caching;
mod coaching;
mod command_line;
mod cors;
mod explorer;
mod exports;
mod files;
mod fixtures;
mod games;
mod headers;
mod homework;
mod legal_moves;
mod lifecycle;
mod limits;
mod listing;
mod live;
#[cfg(target_os = "linux")]
mod long_work;
mod matches;
#[cfg(target_os = "linux")]
mod memory;
mod observability;
mod openapi;
mod opponent;
mod overload;
mod pictures;
mod play;
mod preparing;
mod problems;
mod protocols;
mod puzzles;
mod reading;
mod readme;
mod reasons;
mod saved_reviews;
mod script;
mod server;
mod solve;
mod study_commands;
mod trust;
