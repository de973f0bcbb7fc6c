use super::console::to_the_console;
use super::exit::Status;
use super::print::print;
use crate::build::Config;
use crate::exec::Events;
use crate::export::{ReceivedLayout, Written, write_problem};
use crate::load::companion::{INTERACTIVE, Parsed};
use crate::system::http::{self, Response};
use crate::view::text::{counted, visible};
use anyhow::{Context, Result};
use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::mpsc::{Sender, channel};

/// Competitive Companion sends to all of these. Those of the editors that are most in use come last.
const PORTS: [u16; 7] = [10043, 10042, 6174, 4244, 1327, 10045, 27121];

/// Write a folder for each problem that the browser's Competitive Companion sends
#[derive(clap::Args)]
#[command(after_help = "Example:\n  harness listen --once && harness test a.cpp")]
pub struct ListenArgs {
    /// [default: the first free one of those that the extension sends to]
    #[arg(long, value_name = "P")]
    port: Option<u16>,
    /// End after one problem, or one whole contest
    #[arg(long)]
    once: bool,
    /// Start each problem's source as a copy of this file [default: the config file's]
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Its [listen] table has the template, and the patterns of the names [default: $HARNESS_CONFIG, or ~/.config/harness/config.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

type Received = (TcpStream, Result<Vec<u8>, Response>);

pub fn run(arguments: &ListenArgs) -> Result<Status> {
    let layout = ReceivedLayout::new(Config::load(arguments.config.as_deref())?, arguments.template.as_deref())?;
    let ports = arguments.port.map_or(PORTS.to_vec(), |port| vec![port]);
    let addresses: Vec<SocketAddr> = ports.into_iter().map(|port| (Ipv4Addr::LOCALHOST, port).into()).collect();
    let listener = TcpListener::bind(&addresses[..]).context("cannot listen; choose another port with --port")?;
    let events = to_the_console();
    events
        .note(&format!("listening on {}; press Competitive Companion's button in the browser", listener.local_addr()?));
    events.note("for `harness stress`, also save each problem's page as statement.html in its folder");
    let (sender, requests) = channel();
    std::thread::spawn(move || accept(&listener, &sender));
    let mut batches: HashMap<String, usize> = HashMap::new();
    for (stream, body) in requests {
        let parsed =
            body.and_then(|body| Parsed::from_json(body).map_err(|error| Response::bad_request(format!("{error:#}"))));
        let parsed = match parsed {
            Ok(parsed) => parsed,
            Err(refusal) => {
                events.warn(&format!("refused a request: {}", refusal.text));
                std::thread::spawn(move || refusal.send(&stream).map(|()| http::discard_rest(&stream)));
                continue;
            }
        };
        let written = write_problem(&parsed, &layout);
        let _ = Response::new(if written.is_ok() { "200 OK" } else { "500 Internal Server Error" }, "").send(&stream);
        announce(&parsed, written?, &events)?;
        let is_batch_whole = parsed
            .batch
            .is_none_or(|batch| *batches.entry(batch.id).and_modify(|count| *count += 1).or_insert(1) >= batch.size);
        if arguments.once && is_batch_whole {
            break;
        }
    }
    Ok(Status::Fine)
}

/// Each is read on a thread of its own, so that a connection which sends nothing holds up no other.
fn accept(listener: &TcpListener, sender: &Sender<Received>) {
    for stream in listener.incoming().flatten() {
        let sender = sender.clone();
        let _ = std::thread::Builder::new()
            .spawn(move || http::receive_json(&stream).map(|body| sender.send((stream, body)).is_ok()));
    }
}

fn announce(parsed: &Parsed, written: Written, events: &Events) -> Result<()> {
    let line = match written {
        Written::Already(folder) => format!("{} is there already, and is left as it is", folder.display()),
        Written::New { folder, source } => {
            let folder = folder.display();
            let io = parsed.io();
            let facts = [
                source,
                Some(counted(parsed.tests.len() as u64, "sample")),
                parsed.time_limit().map(|limit| format!("{} s", limit.as_secs_f64())),
                parsed.memory_mib().map(|mib| format!("{mib} MiB")),
                io.input_file.map(|name| format!("reads {name}")),
                io.output_file.map(|name| format!("writes {name}")),
            ];
            format!("wrote {folder}: {}", facts.into_iter().flatten().collect::<Vec<_>>().join(", "))
        }
    };
    print(&(visible(&line) + "\n"))?;
    if parsed.interactive == Some(true) {
        events.warn(&format!("{}: {INTERACTIVE}", parsed.name));
    }
    Ok(())
}
