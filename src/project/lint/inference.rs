//! Rules of the form "given all of these, that", followed to their end in linear time.

use std::{
    collections::{HashMap, HashSet},
    hash::Hash,
};

pub(super) struct Inference<Fact> {
    known: HashSet<Fact>,
    /// Each rule's conclusion, and how many of its premises are still unknown.
    rules: Vec<(Fact, usize)>,
    /// The rules that wait for each unknown fact.
    waiting: HashMap<Fact, Vec<usize>>,
}

impl<Fact: Copy + Eq + Hash> Inference<Fact> {
    pub fn new() -> Self {
        Self { known: HashSet::new(), rules: Vec::new(), waiting: HashMap::new() }
    }

    pub fn knows(&self, fact: Fact) -> bool {
        self.known.contains(&fact)
    }

    /// Rules may come in any order.
    pub fn add(&mut self, premises: impl IntoIterator<Item = Fact>, conclusion: Fact) {
        if self.knows(conclusion) {
            return;
        }
        let mut unknown = 0;
        for premise in premises.into_iter().filter(|premise| !self.known.contains(premise)) {
            self.waiting.entry(premise).or_default().push(self.rules.len());
            unknown += 1;
        }
        if unknown > 0 {
            return self.rules.push((conclusion, unknown));
        }
        let mut learnt = vec![conclusion];
        while let Some(fact) = learnt.pop() {
            self.known.insert(fact);
            for rule in self.waiting.remove(&fact).unwrap_or_default() {
                let (conclusion, unknown) = &mut self.rules[rule];
                *unknown -= 1;
                learnt.extend((*unknown == 0).then_some(*conclusion));
            }
        }
    }
}
