//! Who may connect, and how often.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};

/// How long each wrong code counts against its sender, and how long its answer takes.
pub const WRONG_CODE: Duration = Duration::from_secs(1);

/// How many wrong codes may count against a sender before it is refused outright.
const WRONG_CODES_FORGIVEN: u32 = 5;

/// The messages a second that a page may keep up, and the most that it may send at once.
const MESSAGES_A_SECOND: u32 = 20;
const BURST: u32 = 60;

/// Whether a request comes from another site's page, or through a name that another site could have pointed at this machine.
pub fn is_from_elsewhere(headers: &HeaderMap) -> bool {
    let read = |name: &str| headers.get(name).map(|it| it.to_str().unwrap_or_default());
    let Some(host) = read(header::HOST.as_str()) else { return true };
    let is_own_name = |name: &str| {
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || !name.contains('.')
            || name.ends_with(".local")
    };
    // A link to the game may be followed from anywhere, since the other site learns nothing by that.
    let is_link = read("sec-fetch-mode") == Some("navigate") && read("sec-fetch-dest") == Some("document");
    !host.parse::<Authority>().is_ok_and(|it| is_own_name(it.host()))
        || read(header::ORIGIN.as_str()).is_some_and(|it| it.strip_prefix("http://") != Some(host))
        || (matches!(read("sec-fetch-site"), Some("cross-site" | "same-site")) && !is_link)
}

/// A debt of time that runs down by itself.
#[derive(Clone, Copy)]
pub struct Debt(Instant);

impl Debt {
    pub fn none(now: Instant) -> Debt {
        Debt(now)
    }

    fn add(&mut self, more: Duration, now: Instant) -> Duration {
        self.0 = self.0.max(now) + more;
        self.0 - now
    }

    /// Counts a page's message, and returns whether the page is still within its rate.
    pub fn allows_message(&mut self, now: Instant) -> bool {
        let each = Duration::from_secs(1) / MESSAGES_A_SECOND;
        self.add(each, now) <= each * BURST
    }
}

/// The wrong codes that each address has tried lately.
#[derive(Default)]
pub struct WrongCodes(Mutex<HashMap<IpAddr, Debt>>);

impl WrongCodes {
    /// Counts a try, and returns whether it may be answered. A sender that has guessed too often learns nothing even from the right code.
    pub fn allow(&self, sender: IpAddr, is_right: bool, now: Instant) -> bool {
        let mut debts = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        debts.retain(|_, debt| debt.0 > now);
        let debt = debts.entry(sender).or_insert(Debt::none(now));
        let is_allowed = debt.add(Duration::ZERO, now) <= WRONG_CODE * (WRONG_CODES_FORGIVEN - 1);
        if is_allowed && !is_right {
            debt.add(WRONG_CODE, now);
        }
        is_allowed
    }
}

/// A limit on how many connections are open at once, in all and from any one address.
#[derive(Clone)]
pub struct Places {
    most: usize,
    taken: Arc<Mutex<Vec<IpAddr>>>,
}

/// One of some [`Places`], which is free again when it is dropped.
pub struct Place(Places, IpAddr);

impl Places {
    pub fn new(most: usize) -> Places {
        Places { most, taken: Arc::default() }
    }

    /// Takes a place, if there is one. No address gets more than half of them.
    pub fn take(&self, sender: IpAddr) -> Option<Place> {
        let mut taken = self.taken.lock().unwrap_or_else(PoisonError::into_inner);
        (taken.len() < self.most && taken.iter().filter(|it| **it == sender).count() < self.most / 2).then(
            || {
                taken.push(sender);
                Place(self.clone(), sender)
            },
        )
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut taken = self.0.taken.lock().unwrap_or_else(PoisonError::into_inner);
        taken.iter().position(|it| *it == self.1).map(|place| taken.swap_remove(place));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_guesser_gets_one_try_a_second_and_holds_up_nobody_else() {
        let (codes, start, [guesser, friend]) =
            (WrongCodes::default(), Instant::now(), [2, 3].map(|it| IpAddr::from([127, 0, 0, it])));
        let answered =
            (0..60_000).filter(|&it| codes.allow(guesser, false, start + Duration::from_millis(it))).count();
        assert!((60..=65).contains(&answered), "{answered}");
        let last = start + Duration::from_millis(59_999);
        assert_eq!([guesser, friend].map(|it| codes.allow(it, true, last)), [false, true]);
    }

    #[test]
    fn a_page_may_send_60_messages_at_once_and_then_20_a_second() {
        let (start, mut debt) = (Instant::now(), Debt::none(Instant::now()));
        assert!((0..59).all(|_| debt.allows_message(start + Duration::from_secs(1))));
        assert!((1..200).all(|it| debt.allows_message(start + Duration::from_millis(1000 + 50 * it))));
        assert!(!(0..3).all(|_| debt.allows_message(start + Duration::from_millis(10_950))));
    }

    #[test]
    fn one_address_cannot_take_every_place() {
        let (places, [greedy, friend]) = (Places::new(8), [2, 3].map(|it| IpAddr::from([127, 0, 0, it])));
        let taken: Vec<_> = (0..8).filter_map(|_| places.take(greedy)).collect();
        assert!(taken.len() == 4 && places.take(friend).is_some());
        drop(taken);
        assert!(places.take(greedy).is_some());
    }
}
