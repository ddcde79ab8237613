//! Claims, and events on their way.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    expr::Value,
    id::Id,
    world::sharing::{
        claims::{Claim, Claims, Waiter},
        mail::{Letter, Mail},
    },
};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::world) struct StoredClaims(Vec<StoredClaim>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredClaim {
    fingerprint: u64,
    holders: BTreeMap<Id, u32>,
    waiters: BTreeMap<Id, StoredWaiter>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredWaiter {
    since: u64,
    asked: u64,
    absence: u64,
}

impl From<&Claims> for StoredClaims {
    fn from(live: &Claims) -> Self {
        let waiter = |(id, &Waiter { since, asked, absence }): (&Id, &Waiter)| {
            (id.clone(), StoredWaiter { since, asked, absence })
        };
        let claim = |(&fingerprint, claim): (_, &Claim)| StoredClaim {
            fingerprint,
            holders: claim.holders.clone(),
            waiters: claim.waiters.iter().map(waiter).collect(),
        };
        Self(live.0.iter().map(claim).collect())
    }
}

impl StoredClaims {
    /// `tick` is the world's.
    pub fn restore(self, tick: u64) -> Claims {
        let waiter = |(id, StoredWaiter { since, asked, absence })| (id, Waiter { since, asked, absence });
        let claim = |StoredClaim { fingerprint, holders, waiters }| {
            (fingerprint, Claim::new(holders, waiters.into_iter().map(waiter).collect(), tick))
        };
        Claims(self.0.into_iter().map(claim).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredMail {
    letters: Vec<StoredLetter>,
    count: u32,
}

#[derive(Serialize, Deserialize)]
struct StoredLetter {
    event: Id,
    to: Id,
    number: u32,
    from: Option<Id>,
    value: Value,
}

impl From<&Mail> for StoredMail {
    fn from(live: &Mail) -> Self {
        let mut letters = Vec::new();
        for (event, addresses) in &live.by_event {
            for (to, sent) in addresses {
                for Letter { number, from, value } in sent.iter().cloned() {
                    letters.push(StoredLetter { event: event.clone(), to: to.clone(), number, from, value });
                }
            }
        }
        Self { letters, count: live.count }
    }
}

impl From<StoredMail> for Mail {
    fn from(stored: StoredMail) -> Self {
        let mut mail = Self { by_event: BTreeMap::new(), count: stored.count };
        for StoredLetter { event, to, number, from, value } in stored.letters {
            mail.by_event.entry(event).or_default().entry(to).or_default().push(Letter {
                number,
                from,
                value,
            });
        }
        mail
    }
}
