//! Why a node ran, failed, or was never asked.

use super::{DEEPEST, Inquiry, keys::Detail, nodes_named, thought::Thought};
use crate::{
    history::words,
    tree::{Happening, Status, Subject},
};

impl Inquiry<'_> {
    fn say_of(&mut self, depth: usize, thought: &Thought, node: u32, text: String) {
        let line = self.say(depth, text);
        (line.node, line.tick) = (Some(thought.id(node).clone()), Some(thought.tick));
    }

    pub(super) fn doing(&mut self, thought: &Thought) {
        let (agent, tree) = (self.agent, thought.tree());
        let running: Vec<u32> = thought.agent().task.running_nodes().collect();
        if running.is_empty() {
            self.say(
                0,
                format!(
                    "{agent} is in no node: its tree finished on this tick, and starts again on the next."
                ),
            );
            self.finished(1, thought, 0, Detail::Full);
            return self.let_in(1, thought);
        }
        let is_deepest = |node: &&u32| !tree.children_of(**node).iter().any(|child| running.contains(child));
        let described = |&node: &u32| match thought.type_of(node) {
            kind if thought.id(node).rsplit('/').next() == Some(kind) => format!("`{}`", thought.id(node)),
            kind => format!("`{}` ({kind})", thought.id(node)),
        };
        let leaves: Vec<_> = running.iter().filter(is_deepest).map(described).collect();
        self.say_of(
            0,
            thought,
            running[running.len() - 1],
            format!("{agent} is in {}.", words::listed(&leaves)),
        );
        running.iter().for_each(|&node| self.chosen(1, thought, node));
    }

    /// The conditions that held on the way down to the node with which the tree finished.
    fn let_in(&mut self, depth: usize, thought: &Thought) {
        for node in std::iter::successors(Some(0), |&node| thought.ticked_children(node).pop()) {
            if let Some((evaluated, true)) =
                thought.condition(node).filter(|_| thought.type_of(node) != "check")
            {
                let text =
                    format!("`{}` had its turn because {}.", thought.id(node), thought.phrase(evaluated.1));
                self.say_of(depth, thought, node, text);
                self.causes(depth + 1, thought, evaluated, Detail::Full);
            }
        }
    }

    pub(super) fn about_node(&mut self, thought: &Thought, name: &str) {
        // Of several uses of one subtree, the one that came nearest to running.
        let nearness = |&node: &u32| {
            let path = std::iter::successors(Some(node), |&node| thought.tree().parent_of(node));
            let reached =
                |&node: &u32| thought.result(node).is_some() && !thought.has(node, &Happening::Overruled);
            (!thought.is_running(node), path.take_while(|node| !reached(node)).count())
        };
        let Some(node) = nodes_named(thought.tree(), name).into_iter().min_by_key(nearness) else {
            self.say(
                0,
                format!("`{name}` was added on this tick, after {} had thought. Go on one tick.", self.agent),
            );
            return;
        };
        let id = thought.id(node);
        if thought.is_running(node) {
            self.say_of(0, thought, node, format!("`{id}` is running."));
            let mut path: Vec<_> =
                std::iter::successors(Some(node), |&node| thought.tree().parent_of(node)).collect();
            path.reverse();
            return path.into_iter().for_each(|node| self.chosen(1, thought, node));
        }
        match thought.result(node) {
            Some(Status::Running) | None => self.passed_over(thought, node),
            Some(_) => self.finished(0, thought, node, Detail::Full),
        }
        match self.life.runs.latest(id, thought.tick) {
            Some([_, last]) if last == thought.tick => {}
            Some([_, last]) => {
                // One that was tried on this tick has run since, though only for a moment.
                let ran = if thought.result(node).is_some() { "was last left running" } else { "last ran" };
                self.say(1, format!("It {ran} {}.", self.when(last))).tick = Some(last);
            }
            None if self.life.starts.latest(id, thought.tick).is_some() => {
                _ = self.say(1, "Whenever it was tried, it failed at once.".to_owned())
            }
            None if self.recording.start() == 0 => _ = self.say(1, "It has not run so far.".to_owned()),
            None => {
                _ = self.say(
                    1,
                    format!(
                        "It has not run since tick {}, where the recording starts.",
                        self.recording.start()
                    ),
                )
            }
        }
    }

    /// The tick on which a running node started.
    fn start_of(&self, thought: &Thought, node: u32) -> Option<u64> {
        self.life.starts.latest(thought.id(node), thought.tick).map(|[_, last]| last)
    }

    /// Why a running node has its turn. It says nothing of a node that only passes the tick on.
    fn chosen(&mut self, depth: usize, thought: &Thought, node: u32) {
        let (tree, id) = (thought.tree(), thought.id(node));
        let parent = tree.parent_of(node);
        let has_rivals = parent.is_some_and(|parent| tree.children_of(parent).len() > 1);
        let is_deepest = !tree.children_of(node).iter().any(|&child| thought.is_running(child));
        let condition = thought.condition(node).map(|(evaluated, _)| evaluated);
        if !has_rivals && !is_deepest && condition.is_none() {
            return;
        }
        let start = self.start_of(thought, node);
        let beginning = start.and_then(|start| self.thought(start));
        let beginning = beginning.as_deref().and_then(|then| Some((then, then.tree().index_of(id)?)));
        let mut text = match start {
            Some(start) => format!("`{id}` started {}", self.when(start)),
            None => format!("`{id}` was already running"),
        };
        if let Some((then, node)) = beginning {
            let rivals =
                then.tree().parent_of(node).map_or(&[][..], |parent| then.tree().children_of(parent));
            let halted = rivals.iter().find(|&&rival| rival != node && then.has(rival, &Happening::Halted));
            text.extend(halted.map(|&rival| format!(", in place of `{}`", then.id(rival))));
        }
        text.extend(
            condition.map(|(_, evaluation)| format!(", and goes on because {}", thought.phrase(evaluation))),
        );
        let is_bare = condition.is_none() && !is_deepest && !text.contains(", in place of");
        let first_line = self.lines.len();
        self.say_of(depth, thought, node, text + ".");
        self.lines.last_mut().into_iter().for_each(|line| line.tick = start);
        condition.into_iter().for_each(|evaluated| self.causes(depth + 1, thought, evaluated, Detail::Full));

        if let Some(parent) = parent.filter(|_| has_rivals) {
            self.scores(depth + 1, thought, parent);
            // A parent that resumes asked the earlier children only when this one started.
            let asks_anew = thought.ticked_children(parent).len() > 1;
            let (then, node) = beginning.filter(|_| !asks_anew).unwrap_or((thought, node));
            let asked =
                then.tree().parent_of(node).map_or_else(Vec::new, |parent| then.ticked_children(parent));
            for earlier in asked.into_iter().take_while(|&child| child != node) {
                if then.result(earlier) != Some(Status::Running) {
                    self.finished(depth + 1, then, earlier, Detail::Brief);
                }
            }
        }
        if is_deepest {
            self.parameters(depth + 1, thought, node, Detail::Brief);
        }
        // That it started with its parent, for no reason of its own, is no news.
        if is_bare
            && self.lines.len() == first_line + 1
            && first_line > 1
            && parent.is_some_and(|parent| self.start_of(thought, parent) == start)
        {
            self.lines.pop();
        }
    }

    /// The parameters that a node took from keys.
    fn parameters(&mut self, depth: usize, thought: &Thought, node: u32, detail: Detail) {
        for (key, value) in thought.shared_reads(node) {
            if self.say_once(depth, format!("It read `{key}` as {value}."), None) {
                self.shared(depth + 1, thought, key, value, detail);
            }
        }
        for evaluated in thought.evaluations(node) {
            let phrase = thought.phrase(evaluated.1);
            let is_parameter =
                matches!(evaluated.1.subject, Subject::Parameter { name, .. } if name != "score");
            if is_parameter && self.told.insert(format!("{node} {phrase}")) {
                self.say(depth, format!("I{}.", &phrase[1..]));
                self.causes(depth + 1, thought, evaluated, detail);
            }
        }
    }

    fn scores(&mut self, depth: usize, thought: &Thought, parent: u32) {
        for &child in thought.tree().children_of(parent) {
            let Some(score) = thought.score(child) else { continue };
            let scoring = thought.scoring(child);
            let reads = scoring.into_iter().flat_map(|(_, evaluation)| &evaluation.reads);
            let reads: Vec<_> =
                reads.map(|(key, value)| format!("`{}` = {value}", thought.key_name(*key))).collect();
            let reads = if reads.is_empty() { String::new() } else { format!(" ({})", reads.join(", ")) };
            let outscores =
                |&rival: &u32| thought.result(rival).is_none() && thought.score(rival) > Some(score);
            let is_outscored = thought.tree().children_of(parent).iter().any(outscores);
            let effect = match thought.result(child) {
                Some(_) if is_outscored => ", and kept its turn by stickiness, as it was already running",
                None if score <= 0.0 => ", which rules it out",
                _ => "",
            };
            let (id, score) = (thought.id(child), crate::Value::from(score));
            self.say_of(depth, thought, child, format!("`{id}` scored {score}{reads}{effect}."));
            scoring
                .into_iter()
                .for_each(|evaluated| self.causes(depth + 1, thought, evaluated, Detail::Brief));
        }
    }

    /// Why a node that was ticked succeeded or failed.
    fn finished(&mut self, depth: usize, thought: &Thought, node: u32, detail: Detail) {
        let Some(status) = thought.result(node) else { return };
        let id = thought.id(node);
        let when =
            if thought.tick == self.tick { String::new() } else { format!(" on tick {}", thought.tick) };
        if thought.has(node, &Happening::Overruled) {
            let what = if thought.has(node, &Happening::Halted) { "was stopped" } else { "did not run" };
            return self.barred(depth, thought, node, format!("`{id}` {what}{when}: "), detail);
        }
        // Down to the node that has a reason of its own, or to where several children share the blame.
        let mut source = node;
        let culprits = loop {
            let culprits = culprits(thought, source);
            match culprits[..] {
                [only]
                    if thought.result(only) == Some(status) && !thought.has(only, &Happening::Overruled) =>
                {
                    source = only
                }
                _ => break culprits,
            }
        };
        let verb = if status == Status::Success { "succeeded" } else { "failed" };
        let place = if source == node { String::new() } else { format!(" at `{}`", thought.id(source)) };
        let decided = |&(_, holds): &(_, bool)| culprits.is_empty() && holds == (status == Status::Success);
        let condition = thought.condition(source).filter(decided).map(|(evaluated, _)| evaluated);
        let reason = condition.map(|(_, evaluation)| thought.phrase(evaluation));
        let reason = reason
            .as_deref()
            .or(thought.reason(source))
            .map_or(String::new(), |reason| format!(": {reason}"));
        self.say_of(depth, thought, source, format!("`{id}` {verb}{place}{when}{reason}."));
        match condition {
            _ if depth >= DEEPEST => {}
            Some(evaluated) => self.causes(depth + 1, thought, evaluated, detail),
            None if status == Status::Success && detail == Detail::Brief => {}
            None if culprits.is_empty() => {
                self.scores(depth + 1, thought, source);
                if detail == Detail::Full {
                    self.parameters(depth + 1, thought, source, detail);
                }
            }
            None => culprits.into_iter().for_each(|child| self.finished(depth + 1, thought, child, detail)),
        }
    }

    /// Ends `opening` with why a node's `while`, or a debugger, kept it out.
    fn barred(&mut self, depth: usize, thought: &Thought, node: u32, opening: String, detail: Detail) {
        let condition = thought.condition(node).map(|(evaluated, _)| evaluated);
        let cause =
            condition.map_or("its result is forced".to_owned(), |(_, evaluation)| thought.phrase(evaluation));
        self.say_of(depth, thought, node, format!("{opening}{cause}."));
        condition.into_iter().for_each(|evaluated| self.causes(depth + 1, thought, evaluated, detail));
    }

    /// Why a node was not ticked, or was halted straight after.
    fn passed_over(&mut self, thought: &Thought, node: u32) {
        let tree = thought.tree();
        let has_answered = |node: u32| {
            thought.result(node).is_some_and(|status| status != Status::Running) || thought.is_running(node)
        };
        let mut branch = node;
        let above = loop {
            match tree.parent_of(branch) {
                Some(parent) if has_answered(parent) => break parent,
                Some(parent) => branch = parent,
                None => return,
            }
        };
        let what = if thought.has(node, &Happening::Halted) { "was stopped" } else { "did not run" };
        let (id, above_id, kind) = (thought.id(node), thought.id(above), thought.type_of(above));
        let opening = format!("`{id}` {what}: ");
        if thought.has(above, &Happening::Overruled) {
            return self.barred(
                0,
                thought,
                above,
                format!("{opening}it is inside `{above_id}`, and "),
                Detail::Full,
            );
        }
        let subject =
            if branch == node { "it".to_owned() } else { format!("its branch `{}`", thought.id(branch)) };
        let place = |child: u32| tree.children_of(above).iter().position(|&other| other == child);
        let Some(&other) = thought.ticked_children(above).iter().rfind(|&&child| child != branch) else {
            let reason = thought
                .reason(above)
                .map_or(format!("`{above_id}` ({kind}) did not tick {subject}"), |reason| {
                    format!("it is inside `{above_id}`, and {reason}")
                });
            self.say_of(0, thought, above, format!("{opening}{reason}."));
            return self.scores(1, thought, above);
        };
        let (other_id, status) = (thought.id(other), thought.result(other));
        let is_in_order = matches!(kind.trim_start_matches("reactive_"), "sequence" | "selector");
        let reason = match status {
            _ if thought.score(other).is_some() => format!("`{above_id}` chose `{other_id}` by its score"),
            _ if kind == "parallel" && !thought.is_running(above) => {
                format!("`{other_id}` ended `{above_id}`")
            }
            _ if kind == "parallel" => {
                format!("{subject} has finished, and `{above_id}` waits for `{other_id}`")
            }
            _ if kind == "random_selector" => format!("`{above_id}` drew `{other_id}` at random, by weight"),
            _ if !is_in_order => format!("`{above_id}` ({kind}) chose `{other_id}`"),
            _ if place(other) > place(branch) => format!(
                "`{above_id}` is a {kind} that has gone on to `{other_id}`, and only a reactive_{kind} goes back"
            ),
            Some(Status::Running) if kind.ends_with("sequence") => {
                format!("{subject} comes after `{other_id}`, which has not finished")
            }
            Some(Status::Running) => format!("{subject} comes after `{other_id}`, which is running"),
            Some(Status::Success) => format!("{subject} comes after `{other_id}`, which succeeded"),
            _ => format!("{subject} comes after `{other_id}`, which failed"),
        };
        self.say_of(0, thought, other, format!("{opening}{reason}."));
        if place(other) > place(branch) && thought.score(other).is_none() {
            self.last_answer(thought, other, branch);
        } else if thought.is_running(other) {
            self.chosen(1, thought, other);
        } else {
            self.finished(1, thought, other, Detail::Full);
        }
    }

    /// What `branch` answered when its parent went past it to `successor`.
    fn last_answer(&mut self, thought: &Thought, successor: u32, branch: u32) {
        let id = thought.id(branch);
        let ticks = [
            self.start_of(thought, successor),
            self.life.runs.latest(id, thought.tick).map(|[_, last]| last),
        ];
        let parent_start = thought.tree().parent_of(branch).and_then(|parent| self.start_of(thought, parent));
        let mut ticks: Vec<u64> =
            ticks.into_iter().chain([ticks[1].map(|last| last + 1), parent_start]).flatten().collect();
        ticks.sort_unstable_by(|a, b| b.cmp(a));
        for tick in ticks.into_iter().filter(|&tick| tick <= thought.tick) {
            let Some(then) = self.thought(tick) else { continue };
            let answered = |&node: &u32| matches!(then.result(node), Some(Status::Success | Status::Failure));
            if let Some(node) = then.tree().index_of(id).filter(answered) {
                return self.finished(1, &then, node, Detail::Full);
            }
        }
    }
}

/// The children whose results made a finished node's.
fn culprits(thought: &Thought, node: u32) -> Vec<u32> {
    let mut children = thought.ticked_children(node);
    children.retain(|&child| thought.result(child) != Some(Status::Running));
    let has_tried_all =
        thought.type_of(node).ends_with("selector") && thought.result(node) == Some(Status::Failure);
    if !has_tried_all {
        children.drain(..children.len().saturating_sub(1));
    }
    children
}
