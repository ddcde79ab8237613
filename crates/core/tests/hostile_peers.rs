//! Truncated, oversized and random messages to both ends of the link, over loopback: no panic, and no growth.
//!
//! It is a program of its own, as it counts all that the process allocates.
#![cfg(test)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    time::{Duration, Instant},
};

use glassmind_core::{
    link::{Breakpoint, Client, Edit, GraphSource, Interest, Link, Request, RosterQuery},
    tree::{Registry, Task},
};
use rand_pcg::{Pcg32, rand_core::Rng};

struct Counting;

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

#[expect(unsafe_code, reason = "it only counts, and passes each call on")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const TREE: &str = r#"{ "kind": "tree", "blackboard": { "mood": 1 }, "root": { "id": "day", "type": "sequence",
    "children": [{ "id": "test", "type": "check", "if": "mood > 0" }, { "id": "nap", "type": "wait", "seconds": 0.1 }] } }"#;

struct Program {
    link: Link<()>,
    address: SocketAddr,
    agents: Vec<(String, Task<()>, ())>,
    now: u64,
}

impl Program {
    fn new() -> Self {
        let registry = Registry::new();
        let (mut link, tree) = (Link::new(&registry), registry.compile("mind", TREE).unwrap());
        link.set_trace_budget(20_000);
        let agents = ["ann", "bob"].map(|id| (id.to_owned(), Task::new(tree.clone(), 0), ())).into();
        Self { address: link.listen(0).unwrap(), link, agents, now: 0 }
    }

    fn until(&mut self, mut holds: impl FnMut(&Self) -> bool) {
        wait_until(|| {
            self.link.serve(&(), self.now, self.agents.iter_mut().map(|(id, task, host)| (&*id, task, host)));
            while self.link.take_step() {
                self.now += 1;
                for (id, task, host) in &mut self.agents {
                    self.link.tick(id, task, host, &(), self.now);
                }
            }
            holds(self)
        });
    }

    /// Sends it this and hangs up, and gives all that it said.
    fn hear(&mut self, bytes: &[u8], frames: u64) -> Vec<u8> {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.write_all(bytes).unwrap();
        stream.set_nonblocking(true).unwrap();
        let (mut said, mut left) = (Vec::new(), frames);
        self.until(|program| {
            left = left.saturating_sub(u64::from(program.link.is_attached() || frames == 0));
            if left == 0 {
                _ = stream.shutdown(Shutdown::Write);
            }
            !stream.read_to_end(&mut said).is_err_and(|error| error.kind() == std::io::ErrorKind::WouldBlock)
        });
        said
    }
}

fn wait_until(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(30), "it never came to that");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn interest() -> Interest {
    Interest {
        is_open: true,
        graph: "mind".to_owned(),
        agent: Some("ann".into()),
        expressions: vec!["mood + 1".to_owned()],
        roster: Some(RosterQuery { filter: "n".to_owned(), rows: 0..9 }),
        track: true,
        why: true,
        heat: true,
        ..Interest::default()
    }
}

/// A greeting, and the messages after it with their headers.
struct Talk(Vec<Vec<u8>>);

impl Talk {
    fn of_requests(requests: &[Request]) -> Self {
        let message = |request| {
            let json = serde_json::json!({ "Request": request }).to_string();
            [&(json.len() as u32).to_le_bytes()[..], b"J", json.as_bytes()].concat()
        };
        Self([b"GLASSMIND-LINK 1 \n".to_vec()].into_iter().chain(requests.iter().map(message)).collect())
    }

    fn heard(bytes: &[u8]) -> Self {
        let (greeting, mut rest) = bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').unwrap() + 1);
        let mut parts = vec![greeting.to_vec()];
        while let Some((message, after)) = rest
            .first_chunk()
            .and_then(|length| rest.split_at_checked(5 + u32::from_le_bytes(*length) as usize))
        {
            parts.push(message.to_vec());
            rest = after;
        }
        Self(parts)
    }

    fn spoiled(&self, case: usize, random: &mut Pcg32) -> Vec<u8> {
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let mut parts = self.0.clone();
        let victim = 1 + below(parts.len() - 1);
        match case % 6 {
            0 => {
                let whole = parts.concat();
                return whole[..below(whole.len())].to_vec();
            }
            1 => parts[victim][..4].copy_from_slice(&[u32::MAX, 17 << 20, 16 << 20][below(3)].to_le_bytes()),
            2 => parts[victim - 1] = (0..below(3000)).map(|_| below(256) as u8).collect(),
            3 => {
                for byte in &mut parts[victim][5..] {
                    *byte = below(256) as u8;
                }
            }
            // These leave most messages readable, so that their content is acted on.
            4 => {
                for part in &mut parts[2..] {
                    let digits = Vec::from_iter((5..part.len()).filter(|&at| part[at].is_ascii_digit()));
                    if let Some(&at) = digits.get(below(digits.len().max(1))) {
                        part[at] = b'1' + below(9) as u8;
                    }
                }
            }
            _ => {
                for _ in 0..4 {
                    let copy = parts[1 + below(parts.len() - 1)].clone();
                    parts.insert(victim, copy);
                }
            }
        }
        parts.concat()
    }
}

/// Runs the first cases to fill what is allowed to fill, and the rest to see that nothing more is kept.
fn assert_no_growth(cases: usize, slack: usize, mut case: impl FnMut(usize)) {
    const WARM_UP: usize = 12;
    for index in 0..WARM_UP {
        case(index);
    }
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    for index in WARM_UP..std::env::var("MUTATIONS").map_or(cases, |count| count.parse().unwrap()) {
        case(index);
    }
    let [kept, peak] = [&LIVE, &PEAK].map(|bytes| bytes.load(Relaxed).saturating_sub(before));
    assert!(kept < slack && peak < 4 << 20, "{kept} bytes more are kept, and {peak} more were at one time");
}

#[test]
fn neither_end_panics_or_grows() {
    let (mut random, mut program) = (Pcg32::new(20, 1), Program::new());
    let source = program.agents[0].1.tree().source().clone();
    let breakpoints = vec![Breakpoint { tree: "mind".to_owned(), node: "nap".to_owned(), agent: None }];
    let requests = Talk::of_requests(&[
        Request::Watch(Box::new(interest())),
        Request::Edit(Edit::SetKey { agent: "ann".into(), key: "mood".into(), value: 25.into() }),
        Request::Edit(Edit::Force { agent: "bob".into(), node: "nap".into(), succeeds: Some(true) }),
        Request::Offer(GraphSource::Tree(source.clone())),
        Request::Edit(Edit::Assign { agent: "bob".into(), tree: source }),
        Request::Speed(2.5),
        Request::Seek(12),
        Request::Watch(Box::new(Interest { breakpoints, ..interest() })),
        Request::Step,
    ]);
    program.until(|program| program.now > 300);
    let answers = Talk::heard(&program.hear(&requests.0.concat(), 40));
    assert!(answers.0.len() > 50);

    assert_no_growth(72, 32 << 10, |case| {
        program.hear(&requests.spoiled(case, &mut random), if case % 6 >= 4 { 20 } else { 0 });
        let then = program.now;
        program.until(|program| program.now > then && !program.link.is_attached());
    });
    let mut editor = Client::new(program.address, None);
    editor.serve(Request::Watch(Box::new(interest())));
    program.until(|_| editor.snapshot().agent.is_some());
    drop(editor);

    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut editor = Client::new(server.local_addr().unwrap(), None);
    editor.serve(Request::Watch(Box::new(interest())));
    let mut play = |bytes: &[u8], until: fn(&Client, bool) -> bool| {
        let (mut stream, _) = server.accept().unwrap();
        assert!(stream.read(&mut [0; 64]).unwrap() > 0);
        _ = stream.write_all(bytes);
        let mut frames = 0;
        wait_until(|| {
            frames += 1;
            editor.serve(
                [Request::Seek(frames * 40), Request::Pause(false), Request::Step][frames as usize % 3]
                    .clone(),
            );
            let has_agent = editor.snapshot().agent.is_some();
            editor.take_news();
            frames > 20 && until(&editor, has_agent)
        });
        drop(stream);
        wait_until(|| {
            editor.snapshot();
            editor.fault().is_some()
        });
    };
    // What it holds of the last program, whole or not, is the slack.
    assert_no_growth(36, 512 << 10, |case| play(&answers.spoiled(case, &mut random), |_, _| true));
    play(&answers.0.concat(), |editor, has_agent| editor.fault().is_none() && has_agent);
}
