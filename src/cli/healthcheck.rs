use std::{
    io::{self, Read, Write},
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpStream},
    time::Duration,
};

const PATIENCE: Duration = Duration::from_secs(2);

/// Asks the server that listens on `address` for `/healthz`.
pub fn run(mut address: SocketAddr) -> io::Result<()> {
    if address.ip().is_unspecified() {
        address.set_ip(if address.is_ipv4() {
            Ipv4Addr::LOCALHOST.into()
        } else {
            Ipv6Addr::LOCALHOST.into()
        });
    }
    let ask = || {
        let mut socket = TcpStream::connect_timeout(&address, PATIENCE)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.write_all(b"GET /healthz HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n\r\n")?;
        let mut reply = Vec::new();
        socket.take(4096).read_to_end(&mut reply)?;
        if reply.starts_with(b"HTTP/1.1 200") {
            Ok(())
        } else {
            Err(io::Error::other("its reply was not 200"))
        }
    };
    ask().map_err(|error| io::Error::other(format!("the server at {address} is not healthy: {error}")))
}
