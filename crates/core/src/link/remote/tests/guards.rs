use std::{
    io::{ErrorKind, Read, Write},
    net::TcpStream,
};

use super::{
    super::{guard::admit, protocol::ToProgram},
    *,
};
use crate::{
    Value,
    document::FileKind,
    link::{Edit, Renames},
};

const TOKEN: &str = "correct-horse-battery";

/// All that the program says to this before it hangs up.
fn answer_to(mine: &mut Mine, request: &[u8]) -> String {
    let mut stream = TcpStream::connect(mine.address).unwrap();
    stream.write_all(request).unwrap();
    stream.set_nonblocking(true).unwrap();
    let mut answer = Vec::new();
    mine.until(|_| {
        stream.read_to_end(&mut answer).map_or_else(|error| error.kind() != ErrorKind::WouldBlock, |_| true)
    });
    String::from_utf8_lossy(&answer).into_owned()
}

fn fault_of(mine: &mut Mine, token: Option<&'static str>) -> Option<LinkError> {
    let address = mine.address;
    let connecting = std::thread::spawn(move || Client::connect(address, token).err());
    mine.until(|_| connecting.is_finished());
    connecting.join().unwrap()
}

#[test]
fn only_an_editor_of_this_version_with_the_token_gets_in_and_one_at_a_time() {
    let mut mine = Mine::new(1);
    assert_eq!(answer_to(&mut mine, b"POST / HTTP/1.1\r\nHost: localhost\r\n\r\nGLASSMIND-LINK 1 \n"), "");
    assert_eq!(answer_to(&mut mine, b"GLASSMIND-LINK 2 \n"), "GLASSMIND-LINK 1 version\n");
    let silent: Vec<_> = (0..20).map(|_| TcpStream::connect(mine.address).unwrap()).collect();
    let editor = mine.attach(watching(None));
    assert_eq!(fault_of(&mut mine, None), Some(LinkError::Busy));
    drop((editor, silent));
    mine.until(|mine| !mine.link.is_attached());

    mine.address = mine.link.listen_with_token(0, TOKEN).unwrap();
    let tokens = [None, Some("correct-horse-batter"), Some("correct-horse-batterz"), Some(TOKEN)];
    assert_eq!(
        tokens.map(|token| fault_of(&mut mine, token) == Some(LinkError::Token)),
        [true, true, true, false]
    );
}

#[test]
fn an_address_that_others_can_reach_needs_a_token_and_is_refused_before_it_is_bound() {
    let mut link = Link::new(&registry());
    assert_eq!(link.listen("0.0.0.0:0").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(link.listen_with_token(0, "short").unwrap_err().kind(), ErrorKind::InvalidInput);
}

#[test]
fn an_editor_that_falls_silent_does_not_leave_the_program_paused() {
    let mut mine = Mine::new(1);
    let mut stream = TcpStream::connect(mine.address).unwrap();
    let pause = serde_json::to_vec(&ToProgram::Request(Request::Pause(true))).unwrap();
    stream
        .write_all(&[b"GLASSMIND-LINK 1 \n", &(pause.len() as u32).to_le_bytes()[..], b"J", &pause].concat())
        .unwrap();
    mine.until(|mine| mine.link.is_paused());
    let paused_on = mine.now;
    mine.until(|mine| mine.now > paused_on);
    assert!(!mine.link.is_attached());
}

#[test]
fn a_request_reaches_only_trees_and_plain_values() {
    let set = |key: &str, value| Request::Edit(Edit::SetKey { agent: "a".into(), key: key.into(), value });
    let rename = |kind, new: &str| Request::Rename(Renames(vec![(kind, "old".into(), new.into())]));
    let custom = serde_json::from_str(r#"{"Custom": {"name": "quiver", "json": "{}"}}"#).unwrap();
    let refused = [
        set("key", custom),
        set("self.gold", 1.into()),
        set("key", Value::List(vec![Value::Null; 20_000].into())),
        rename(FileKind::Level, "new"),
        rename(FileKind::Tree, "../new"),
        Request::Speed(1e9),
        Request::Switch("input".into()),
    ];
    for request in refused {
        assert!(admit(request.clone(), 100).is_err(), "{request:?}");
    }
    assert!(admit(set("key", 1.into()), 100).is_ok() && admit(rename(FileKind::Tree, "new"), 100).is_ok());
}
