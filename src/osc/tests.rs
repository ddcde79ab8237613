use std::{
    net::{Ipv4Addr, UdpSocket},
    time::{Duration, Instant},
};

use proptest::prelude::*;
use rosc::{OscArray, OscBundle, OscMessage, OscPacket, OscType};

use super::{
    decode::decode,
    inbox::{MOST_CHANNELS, MOST_WAITING},
    *,
};

fn message(address: &str, args: Vec<OscType>) -> OscPacket {
    OscPacket::Message(OscMessage { addr: address.to_owned(), args })
}

fn bundle(content: Vec<OscPacket>) -> OscPacket {
    OscPacket::Bundle(OscBundle { timetag: (0, 1).into(), content })
}

fn bytes(packet: &OscPacket) -> Vec<u8> {
    rosc::encoder::encode(packet).unwrap()
}

fn reading(address: &str, values: &[f64]) -> Reading {
    Reading { address: address.to_owned(), values: values.to_vec() }
}

fn mixed_bundle() -> OscPacket {
    let array = OscType::Array(OscArray { content: vec![2.into(), 3.5_f64.into()] });
    let first = message("/a", vec![0.1_f32.into(), "left".into(), true.into(), array, "7".into()]);
    bundle(vec![first, bundle(vec![message("/b", vec![])])])
}

#[test]
fn bundles_and_every_kind_of_number_are_read_in_order() {
    let expected = [reading("/a", &[0.1, 0.0, 1.0, 2.0, 3.5, 7.0]), reading("/b", &[])];
    assert_eq!(decode(&bytes(&mixed_bundle())).unwrap(), expected);
}

#[test]
fn a_message_with_no_type_tags_is_read_as_numbers() {
    let words =
        [(-9.81_f32).to_be_bytes(), 0_i32.to_be_bytes(), 30_i32.to_be_bytes(), (-2_i32).to_be_bytes()];
    let bare = [&b"/accxyz\0"[..], words.as_flattened()].concat();
    let expected = reading("/accxyz", &[-9.81, 0.0, 30.0, -2.0]);
    assert_eq!(decode(&bare).unwrap(), std::slice::from_ref(&expected));
    let in_bundle = [&bytes(&bundle(vec![]))[..], &24_u32.to_be_bytes(), &bare, b"\0\0\0\x04/go\0"].concat();
    assert_eq!(decode(&in_bundle).unwrap(), [expected, reading("/go", &[])]);
    assert_eq!(decode(&bare[..bare.len() - 1]), None);
}

#[test]
fn malformed_packets_are_refused_whole() {
    let whole = bytes(&mixed_bundle());
    let not_a_number = bytes(&message("/a", vec![f32::NAN.into()]));
    let nested = |depth| bytes(&(0..depth).fold(message("/a", vec![]), |inner, _| bundle(vec![inner])));
    for packet in [&b""[..], b"hello", &whole[..whole.len() - 4], &not_a_number, &nested(300)] {
        assert_eq!(decode(packet), None);
    }
    assert_eq!(decode(&nested(200)).unwrap(), [reading("/a", &[])]);
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn a_damaged_packet_gives_finite_values_or_nothing(damage: Vec<(prop::sample::Index, u8)>) {
        let mut packet = bytes(&mixed_bundle());
        for (index, byte) in damage.iter().take(3) { *index.get_mut(&mut packet) = *byte; }
        let readings = decode(&packet).unwrap_or_default();
        prop_assert!(readings.iter().flat_map(|reading| &reading.values).all(|value| value.is_finite()));
    }
}

#[test]
fn a_flood_is_counted_and_loses_neither_its_newest_value_nor_another_address() {
    let mut traffic = Traffic::default();
    traffic.map(["/tilt", "/*/tap"].into_iter());
    let mut add = |reading| traffic.add(reading, Ipv4Addr::LOCALHOST.into(), Instant::now());
    add(reading("/phone/tap", &[1.0]));
    for count in 1..=1000 {
        add(reading("/tilt", &[count.into()]));
        add(reading(&format!("/noise/{count}"), &[]));
    }
    let taken = traffic.take();
    assert_eq!(
        (&taken[0], &taken[MOST_WAITING]),
        (&reading("/phone/tap", &[1.0]), &reading("/tilt", &[1000.0]))
    );
    assert_eq!((traffic.dropped, traffic.channels.len()), (1000 - MOST_WAITING as u64, MOST_CHANNELS + 2));
}

#[test]
fn a_star_stands_for_one_part_of_an_address() {
    let matches =
        ["/app/x/accel", "/app/accel", "/app/x/accel/y"].map(|at| address_matches("/app/*/accel", at));
    assert_eq!(matches, [true, false, false]);
}

#[test]
fn a_port_alone_means_loopback() {
    assert_eq!(listen_address("9000").unwrap().to_string(), "127.0.0.1:9000");
    assert_eq!(listen_address("[::1]:9000").unwrap().to_string(), "[::1]:9000");
    assert!(["", ":9000", "70000", "phone:9000"].iter().all(|text| listen_address(text).is_err()));
}

#[test]
fn the_listener_counts_rubbish_and_carries_on() {
    let listener = Listener::bind(listen_address("0").unwrap()).unwrap();
    let take = || listener.take(["/a"].into_iter());
    assert_eq!(take(), []);
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    for packet in [b"rubbish".to_vec(), vec![b'/'; 9000], bytes(&message("/a", vec![4.into()]))] {
        socket.send_to(&packet, listener.address).unwrap();
    }
    for _ in (0..2000).take_while(|_| listener.traffic().messages == 0) {
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!((take(), listener.traffic().malformed), (vec![reading("/a", &[4.0])], 2));
}
