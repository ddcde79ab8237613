//! The grid that the search writes on, and the rule for where a word may go.

/// The side of the board. A word that would touch its edge is not placed.
const SIDE: usize = 192;
const ACROSS: u8 = 1;
const DOWN: u8 = 2;

/// A letter, by its place in the list's alphabet counted from 1. An empty square holds 0.
pub(super) type Letter = u16;

#[derive(Clone, Copy)]
pub(super) struct Place {
    pub word: usize,
    pub x: usize,
    pub y: usize,
    pub across: bool,
}

impl Place {
    /// Where the first word goes.
    pub fn central(word: usize, length: usize) -> Self {
        Self { word, x: (SIDE - length) / 2, y: SIDE / 2, across: true }
    }

    /// The square just past the last letter, on both axes.
    fn end(self, length: usize) -> [usize; 2] {
        if self.across { [self.x + length, self.y + 1] } else { [self.x + 1, self.y + length] }
    }

    /// The index of the first square, the step to the next, and the direction's bit.
    fn run(self) -> (usize, usize, u8) {
        let start = self.y * SIDE + self.x;
        if self.across { (start, 1, ACROSS) } else { (start, SIDE, DOWN) }
    }
}

#[derive(Clone, Copy, Default)]
struct Square {
    letter: Letter,
    /// The directions of the words that pass through it.
    directions: u8,
}

pub(super) struct Board {
    squares: Vec<Square>,
    /// For each letter, the squares that hold it.
    holding: Vec<Vec<usize>>,
    min: [usize; 2],
    max: [usize; 2],
    pub places: Vec<Place>,
}

impl Board {
    pub fn new(alphabet: usize) -> Self {
        Self {
            squares: vec![Square::default(); SIDE * SIDE],
            holding: vec![Vec::new(); alphabet + 1],
            min: [SIDE; 2],
            max: [0; 2],
            places: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        for square in self.holding.iter_mut().flat_map(|squares| squares.drain(..)) {
            self.squares[square] = Square::default();
        }
        self.min = [SIDE; 2];
        self.max = [0; 2];
        self.places.clear();
    }

    pub fn write(&mut self, place: Place, letters: &[Letter]) {
        let (start, step, direction) = place.run();
        for (offset, &letter) in letters.iter().enumerate() {
            let square = &mut self.squares[start + offset * step];
            if square.letter == 0 {
                self.holding[usize::from(letter)].push(start + offset * step);
            }
            *square = Square { letter, directions: square.directions | direction };
        }
        let end = place.end(letters.len());
        self.min = [self.min[0].min(place.x), self.min[1].min(place.y)];
        self.max = [self.max[0].max(end[0]), self.max[1].max(end[1])];
        self.places.push(place);
    }

    pub fn size(&self) -> [usize; 2] {
        [self.max[0] - self.min[0], self.max[1] - self.min[1]]
    }

    pub fn size_with(&self, place: Place, length: usize) -> [usize; 2] {
        let end = place.end(length);
        [
            self.max[0].max(end[0]) - self.min[0].min(place.x),
            self.max[1].max(end[1]) - self.min[1].min(place.y),
        ]
    }

    /// Visits each place in which a letter of the word lies on the same letter of another.
    pub fn for_each_meeting(&self, word: usize, letters: &[Letter], mut visit: impl FnMut(Place)) {
        for (offset, &letter) in letters.iter().enumerate() {
            for &square in &self.holding[usize::from(letter)] {
                let (x, y) = (square % SIDE, square / SIDE);
                let place = match self.squares[square].directions {
                    DOWN if x > offset => Place { word, x: x - offset, y, across: true },
                    ACROSS if y > offset => Place { word, x, y: y - offset, across: false },
                    _ => continue,
                };
                let [right, bottom] = place.end(letters.len());
                if right < SIDE && bottom < SIDE {
                    visit(place);
                }
            }
        }
    }

    /// How many words it crosses, or `None` if it would change a letter or spell anything but itself.
    pub fn crossings(&self, place: Place, letters: &[Letter]) -> Option<usize> {
        let (start, step, direction) = place.run();
        let aside = SIDE + 1 - step;
        let is_empty = |square: usize| self.squares[square].letter == 0;
        if !is_empty(start - step) || !is_empty(start + letters.len() * step) {
            return None;
        }
        let mut crossings = 0;
        for (offset, &letter) in letters.iter().enumerate() {
            let at = start + offset * step;
            let square = self.squares[at];
            if square.letter == letter && square.directions & direction == 0 {
                crossings += 1;
            } else if square.letter != 0 || !is_empty(at - aside) || !is_empty(at + aside) {
                return None;
            }
        }
        Some(crossings)
    }
}
