//! Which of a board's nodes can ever change, and what it takes.

use super::Board;

impl Board {
    /// Visits each way in which a node may leave its present value: the nodes that must all leave theirs
    /// first, and then the node. Inputs that the outside changes are not among them.
    pub fn influences(&self, mut visit: impl FnMut(&[u32], u32)) {
        let circuit = &self.circuit;
        let timed = self.wakes.iter().chain(self.promises.keys()).map(|&(_, node)| node);
        let stirred = self.cells.iter().zip(0..).filter(|(cell, _)| cell.is_stirred).map(|(_, node)| node);
        let received = circuit.channels.iter().map(|channel| channel.received);
        for node in timed.chain(stirred).chain(received) {
            visit(&[], node);
        }

        let mut wires = circuit.wires.clone();
        wires.sort_unstable_by_key(|wire| wire.to);
        for entering in wires.chunk_by(|a, b| a.to == b.to) {
            let (node, sources) = (entering[0].to, entering.iter().map(|wire| wire.from));
            if circuit.nodes[node as usize].needs_all && !self.value(node) {
                visit(&sources.filter(|&source| !self.value(source)).collect::<Vec<_>>(), node);
            } else {
                for source in sources {
                    visit(&[source], node);
                }
            }
        }
    }
}
