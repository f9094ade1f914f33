//! Connect Four on bitboards. A column has seven bits from the bottom up, of which the last stays empty.
use gridfuzz::{Case, Model, Moves, View};

#[derive(Default)]
struct Game {
    discs: [u64; 2],
    heights: [usize; 7],
    played: usize,
}

impl Game {
    fn is_won(&self) -> bool {
        let last = self.discs[(self.played + 1) % 2];
        [1, 6, 7, 8].iter().any(|way| {
            let pairs = last & last >> way;
            pairs & pairs >> (2 * way) != 0
        })
    }

    fn toggle_top(&mut self, column: usize) {
        self.discs[self.played % 2] ^= 1 << (7 * column + self.heights[column]);
    }
}

impl Model for Game {
    fn start(_: &Case) -> Self {
        Game::default()
    }

    fn moves(&self, moves: &mut Moves) {
        for column in (0..7).filter(|&column| self.heights[column] < 6 && !self.is_won()) {
            moves.add(&[column as i64]);
        }
    }

    fn step(&mut self, mv: &[i64]) {
        self.toggle_top(mv[0] as usize);
        self.heights[mv[0] as usize] += 1;
        self.played += 1;
        gridfuzz::expect(self.discs[0] & self.discs[1] == 0, "no cell has two discs");
    }

    fn undo(&mut self, mv: &[i64]) {
        self.played -= 1;
        self.heights[mv[0] as usize] -= 1;
        self.toggle_top(mv[0] as usize);
    }

    fn show(&self, view: &mut View) {
        for (place, cell) in view.chars("board", 6, 7).iter_mut().enumerate() {
            let bit = 7 * (place % 7) + 5 - place / 7;
            *cell =
                b".XO?"[((self.discs[0] >> bit & 1) | (self.discs[1] >> bit & 1) << 1) as usize];
        }
        view.value("won", self.is_won() as i64);
    }
}

gridfuzz::model!(Game);
