//! Starts the real binary on a free port, and talks to it. The benchmarks use this too.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, Command, ExitStatus, Stdio},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use reqwest::{
    blocking::{Client, RequestBuilder},
    header::HeaderMap,
};
use serde_json::Value;
use tempfile::NamedTempFile;

/// Far longer than anything should take. It only keeps a broken server from hanging the tests.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Server {
    pub address: String,
    pub client: Client,
    pub process: Child,
    log: NamedTempFile,
}

/// The program, with none of the developer's own settings.
pub fn othello() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_othello"));
    for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("OTHELLO_") || name == "PORT") {
        command.env_remove(name);
    }
    command
}

impl Server {
    pub fn start() -> Self {
        Self::with("")
    }

    pub fn with(flags: &str) -> Self {
        Self::launch(othello().args(["--listen", "127.0.0.1:0"]).args(flags.split_whitespace()))
    }

    pub fn launch(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let mut process = command.stdout(Stdio::piped()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address =
            line.trim().strip_prefix("listening on http://").expect("the server prints its address").into();
        Self {
            address,
            client: Client::builder().no_proxy().timeout(PATIENCE).build().unwrap(),
            process,
            log,
        }
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    pub fn get(&self, path: &str) -> Reply {
        send(self.client.get(self.url(path)))
    }

    /// With the content type that `curl -d` sends.
    pub fn request(&self, path: &str, body: impl Into<Vec<u8>>) -> RequestBuilder {
        self.client
            .post(self.url(path))
            .header("content-type", "application/x-www-form-urlencoded")
            .body(body.into())
    }

    pub fn post(&self, path: &str, body: impl Into<Vec<u8>>) -> Reply {
        send(self.request(path, body))
    }

    pub fn ask(&self, path: &str, body: Value) -> Reply {
        self.post(path, body.to_string())
    }

    /// A connection on which `sent` has been written.
    pub fn raw(&self, sent: &str) -> TcpStream {
        let mut socket = TcpStream::connect(&self.address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        socket.write_all(sent.as_bytes()).unwrap();
        socket
    }

    /// A request whose reply is not read.
    pub fn begin(&self, path: &str, body: &(impl AsRef<[u8]> + ?Sized)) -> TcpStream {
        let body = body.as_ref();
        let head =
            format!("POST {path} HTTP/1.1\r\nconnection: close\r\ncontent-length: {}\r\n\r\n", body.len());
        let mut socket = self.raw(&head);
        // The server may refuse a large body, and close, before all of it is sent.
        socket.write_all(body).ok();
        socket
    }

    /// One request from many clients at once, who wait for their replies and leave them unread.
    pub fn crowd(&self, clients: usize, path: &str, body: &[u8]) -> Vec<TcpStream> {
        let client = || {
            let socket = self.begin(path, body);
            socket.peek(&mut [0]).ok();
            socket
        };
        thread::scope(|scope| {
            let clients: Vec<_> = (0..clients).map(|_| scope.spawn(client)).collect();
            clients.into_iter().map(|client| client.join().unwrap()).collect()
        })
    }

    /// The value of a series, named as `/metrics` prints it but without the prefix.
    pub fn metric(&self, series: &str) -> f64 {
        let text = self.get("/metrics").text();
        let start = format!("othello_{series} ");
        text.lines().find_map(|line| line.strip_prefix(&start)).map_or(0.0, |value| value.parse().unwrap())
    }

    pub fn await_metric(&self, series: &str, value: u32) {
        wait_until(series, || self.metric(series) == f64::from(value));
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }

    /// A size from `/proc`: `VmHWM` is the most that has been resident, and `VmSize` the address space.
    pub fn memory_mib(&self, name: &str) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).expect("Linux");
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{name} {}", self.process.id()))
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn exit_status(&mut self) -> ExitStatus {
        wait_until("the exit", || self.process.try_wait().unwrap().is_some());
        self.process.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        sleep(Duration::from_millis(5));
    }
}

/// Everything that the server sends before it closes the connection.
pub fn read_to_close(mut socket: TcpStream) -> String {
    let mut reply = String::new();
    socket.read_to_string(&mut reply).unwrap();
    reply
}

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

pub fn send(request: RequestBuilder) -> Reply {
    let response = request.send().unwrap();
    Reply {
        status: response.status().as_u16(),
        headers: response.headers().clone(),
        body: response.bytes().unwrap().into(),
    }
}

impl Reply {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn text(&self) -> String {
        let text = String::from_utf8(self.body.clone()).unwrap();
        assert_eq!(self.status, 200, "{text}");
        text
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub fn json_lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Checks that this is a whole Problem whose detail `mentions` something, and returns it.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str, mentions: &str) -> Value {
        let text = String::from_utf8_lossy(&self.body);
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{text}"
        );
        let problem: Value = serde_json::from_str(&text).unwrap();
        assert!(
            problem["status"] == status && problem["code"] == code && problem["title"].is_string(),
            "{text}"
        );
        assert_eq!(problem["type"], format!("urn:othello:problem:{code}"));
        assert!(problem["detail"].as_str().unwrap().contains(mentions), "{text} does not mention {mentions}");
        problem
    }
}
