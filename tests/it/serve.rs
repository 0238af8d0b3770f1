//! Tests of `rushlight serve`, over loopback.

use std::io::Write;

use serde_json::{Value, json};
use tungstenite::Message;

use crate::served::Served;
use crate::{Scratch, rushlight};

const HALL: &str = r#"Level(rules: [], map: ["........", "........"], party: ["fighter"], start: [(0, 0)], goal: Reach((7, 1)))"#;

fn hall(scratch: &Scratch) -> Served {
    Served::start(&scratch.path("home"), &[&scratch.file("hall.ron", HALL)])
}

#[test]
fn serve_listens_on_loopback_with_a_new_code_for_each_of_three_addresses() {
    let scratch = Scratch::new();
    let [first, second] = [hall(&scratch), hall(&scratch)];
    let mut codes = std::collections::BTreeSet::new();
    for (served, role) in
        [&first, &second].into_iter().flat_map(|it| ["join", "table", "host"].map(|role| (it, role)))
    {
        let (address, code) = served.address(role);
        assert!(address.starts_with("127.0.0.1:") && codes.insert(code), "{}", served.said);
        assert_eq!(served.get(&format!("/{code}"), "").0, 200);
    }
    rushlight(["serve", "mill", "--listen", first.address("join").0])
        .failed_with(&["cannot listen at 127.0.0.1:"]);
}

#[test]
fn other_sites_are_refused_and_only_the_pages_own_files_are_served() {
    let scratch = Scratch::new();
    let served = hall(&scratch);
    let page = format!("/{}", served.address("join").1);
    for header in [
        "Origin: http://elsewhere.example\r\n",
        "Host: elsewhere.example\r\n",
        "Sec-Fetch-Site: cross-site\r\n",
    ] {
        assert_eq!(
            [served.get(&page, header).0, served.get(&format!("{page}/socket"), header).0],
            [403; 2],
            "{header}"
        );
    }
    let status = ["/page/main.js", "/art/../campaigns/descent.ron", "/page/..%2Fcampaigns%2Fdescent.ron"]
        .map(|it| served.get(it, "").0);
    assert_eq!(status, [200, 404, 404]);
}

#[test]
fn many_wrong_codes_at_once_are_not_all_tried() {
    let scratch = Scratch::new();
    let served = hall(&scratch);
    let answers: Vec<u16> = std::thread::scope(|scope| {
        let guesses = Vec::from_iter((0..40).map(|_| scope.spawn(|| served.get("/aaaaaaaaaaaa", "").0)));
        guesses.into_iter().map(|it| it.join().unwrap()).collect()
    });
    assert_eq!(std::collections::BTreeSet::from_iter(answers), [403, 429].into());
}

#[test]
fn a_page_that_breaks_a_limit_is_dropped_and_one_that_stalls_holds_up_nobody() {
    let scratch = Scratch::new();
    let served = hall(&scratch);
    let (mut player, _deaf, mut halfway) =
        (served.join(), served.open("table", &Value::Null), served.connect());
    halfway.write_all(b"GET / HT").unwrap();
    let size = json!({"type": "size", "page": [800, 600], "screen": [800, 600]}).to_string();
    for messages in [vec![format!("{size}{}", " ".repeat(4096))], vec!["{".into()], vec![size; 2000]] {
        let mut rude = served.open("table", &Value::Null);
        messages.into_iter().for_each(|it| _ = rude.socket.send(Message::text(it)));
        assert!((0..100).any(|_| rude.read().is_none()));
    }
    let (step, name) = (player.aim([3, 0]), player.frame["hero"]["name"].clone());
    player.send(step);
    player.wait_for_token(&name, [3, 0]);
}

#[test]
fn a_seat_outlives_the_server_being_killed_and_its_token_is_not_in_the_save() {
    let scratch = Scratch::new();
    let served = hall(&scratch);
    let mut page = served.join();
    let (step, name, said) = (page.aim([2, 1]), page.frame["hero"]["name"].clone(), served.said.clone());
    page.send(step.clone());
    page.wait_for_token(&name, [2, 1]);
    drop(served);
    let (save, token) = (said["save"].as_str().unwrap(), &page.frame["token"]);
    assert!(!std::fs::read_to_string(save).unwrap().contains(token.as_str().unwrap()));
    let again = Served::start(&scratch.path("home"), &[save]);
    assert!(said["join"].as_str().unwrap().ends_with(again.address("join").1));
    let mut back = again.open("join", token);
    assert_eq!(back.frame["hero"]["name"], name);
    back.wait_for_token(&name, [2, 1]);
    assert_eq!(again.open("join", &json!("a guess")).frame["hero"], Value::Null);
}
