//! Files that include files. Each is read and measured once, so that what they would expand to is
//! known before any of it is built.

use std::{collections::BTreeMap, sync::Arc};

use crate::document::{Document, FileKind, Json, Problems, Severity, Span, name_fault, quoted};

/// `Ok(None)`: the file cannot be read, which is in the problems. `Err`: there is none, and this is the remedy.
type Lookup = Result<Option<Arc<Document>>, String>;
type Find<'a> = dyn FnMut(&str, &mut Problems) -> Lookup + 'a;

#[derive(Clone, Copy, Default)]
pub(crate) struct Size {
    pub nodes: usize,
    pub wires: usize,
    pub bytes: usize,
    pub depth: usize,
}

impl Size {
    /// Takes in a file that is included at this depth.
    fn add(&mut self, inner: Size, depth: usize) {
        self.nodes = self.nodes.saturating_add(inner.nodes);
        self.wires = self.wires.saturating_add(inner.wires);
        self.bytes = self.bytes.saturating_add(inner.bytes);
        self.depth = self.depth.max(depth + inner.depth);
    }
}

/// What one file holds itself.
#[derive(Default)]
pub(crate) struct Content<'a> {
    pub size: Size,
    /// Each name of another file, with the depth that it stands at, which is at least 1.
    pub uses: Vec<(&'a Json, usize)>,
}

/// How one kind of file includes others.
pub(crate) struct Rules {
    pub kind: FileKind,
    pub most: Size,
    pub content: fn(&Json) -> Content<'_>,
    /// What messages call the files that are included, and the unit of depth.
    pub parts: &'static str,
    pub levels: &'static str,
    pub cycle_remedy: &'static str,
    pub size_remedy: &'static str,
}

impl Rules {
    fn excess(&self, size: Size) -> Option<String> {
        let most = self.most;
        if size.depth > most.depth {
            Some(format!("is more than {} {} deep", most.depth, self.levels))
        } else if size.nodes > most.nodes {
            Some(format!("has more than {} nodes", most.nodes))
        } else if size.wires > most.wires {
            Some(format!("has more than {} wires", most.wires))
        } else if size.bytes > most.bytes {
            Some(format!("is larger than {} MiB", most.bytes >> 20))
        } else {
            None
        }
    }
}

struct Included {
    lookup: Lookup,
    /// Those of reading it. Whoever uses the file knows whether they are errors.
    problems: Problems,
    size: Size,
}

/// All the files that one file includes, at any depth.
pub(crate) struct Expansion {
    rules: &'static Rules,
    files: BTreeMap<String, Included>,
    /// The names of the files being measured, outermost first.
    including: Vec<String>,
    total: Size,
    /// Set once a file includes itself. Then no file may be expanded.
    pub is_endless: bool,
}

impl Expansion {
    pub fn new(rules: &'static Rules, name: &str) -> Self {
        let including = vec![name.to_owned()];
        Self { rules, files: BTreeMap::new(), including, total: Size::default(), is_endless: false }
    }

    /// Adds `content`, which stands at `span` of the outermost file. `false` if the whole is then too large.
    pub fn admit(
        &mut self,
        content: Content,
        document: &Document,
        mut span: Span,
        find: &mut Find,
        problems: &mut Problems,
    ) -> bool {
        self.total.add(content.size, 0);
        for (reference, depth) in content.uses {
            if self.rules.excess(self.total).is_some() {
                break;
            }
            let size = self.measure(reference, document, find, problems);
            self.total.add(size, depth);
            span = reference.span;
        }
        let Some(excess) = self.rules.excess(self.total) else { return true };
        let Rules { kind, parts, size_remedy, .. } = self.rules;
        let name = quoted(&self.including[0]);
        let message = format!("with {parts} expanded, the {} {name} {excess}", kind.keyword());
        problems.about(&document.source).error(span, message, *size_remedy);
        false
    }

    /// The size of the file that `reference`, in `holder`, names.
    fn measure(
        &mut self,
        reference: &Json,
        holder: &Document,
        find: &mut Find,
        problems: &mut Problems,
    ) -> Size {
        // The node's own check reports a bad name.
        let Some(name) = reference.as_str().filter(|name| name_fault(name).is_none()) else {
            return Size::default();
        };
        if let Some(start) = self.including.iter().position(|outer| outer.eq_ignore_ascii_case(name)) {
            let chain = self.including[start..].join(" > ");
            let kind = self.rules.kind.keyword();
            let message = format!("the {kind} {} includes itself: {chain} > {name}", quoted(name));
            problems.about(&holder.source).error(reference.span, message, self.rules.cycle_remedy);
            self.is_endless = true;
            return Size::default();
        }
        if let Some(known) = self.files.get(name) {
            return known.size;
        }
        // The files above are too deep already, and the stack has an end.
        if self.including.len() > self.rules.most.depth {
            return Size::default();
        }
        let mut reading = Problems::default();
        let lookup = find(name, &mut reading);
        let mut size = Size::default();
        if let Ok(Some(document)) = &lookup {
            let content = (self.rules.content)(&document.root);
            size = content.size;
            self.including.push(name.to_owned());
            for (reference, depth) in content.uses {
                size.add(self.measure(reference, document, find, problems), depth);
            }
            self.including.pop();
        }
        self.files.insert(name.to_owned(), Included { lookup, problems: reading, size });
        size
    }

    pub fn document(&self, name: &str) -> Option<&Arc<Document>> {
        self.files.get(name)?.lookup.as_ref().ok()?.as_ref()
    }

    /// The file to expand in place of `reference`, in `holder`. Reports one that is missing or cannot be read.
    pub fn follow(
        &self,
        reference: &Json,
        holder: &Document,
        problems: &mut Problems,
        worst: Severity,
    ) -> Option<Arc<Document>> {
        let name = reference.as_str()?;
        let file = self.files.get(name)?;
        let kind = self.rules.kind.keyword();
        problems.absorb(file.problems.clone(), worst);
        let mut report = problems.about(&holder.source).at_worst(worst);
        if let Err(remedy) = &file.lookup {
            report.error(reference.span, format!("there is no {kind} named {}", quoted(name)), remedy);
        } else if file.problems.has_errors() {
            let message = format!("the {kind} {} cannot be read", quoted(name));
            report.error(reference.span, message, "mend that file");
        }
        self.document(name).filter(|_| !self.is_endless).cloned()
    }
}
