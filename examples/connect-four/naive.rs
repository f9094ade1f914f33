//! Connect Four as its rules say it. Row 0 is the top.
use gridfuzz::{Case, Model, Moves, View};

struct Game {
    board: [[u8; 7]; 6],
    mover: u8,
}

impl Game {
    fn has_four(&self, player: u8) -> bool {
        let holds = |row: i32, column: i32| {
            (0..6).contains(&row)
                && (0..7).contains(&column)
                && self.board[row as usize][column as usize] == player
        };
        (0..42).any(|cell| {
            [(0, 1), (1, 0), (1, 1), (1, -1)].iter().any(|(down, right)| {
                (0..4).all(|i| holds(cell / 7 + i * down, cell % 7 + i * right))
            })
        })
    }

    fn is_won(&self) -> bool {
        self.has_four(b'X') || self.has_four(b'O')
    }
}

impl Model for Game {
    fn start(_: &Case) -> Self {
        Game { board: [[b'.'; 7]; 6], mover: b'X' }
    }

    fn moves(&self, moves: &mut Moves) {
        let is_won = self.is_won();
        for column in (0..7).filter(|&column| !is_won && self.board[0][column] == b'.') {
            moves.add(&[column as i64]);
        }
    }

    fn step(&mut self, mv: &[i64]) {
        let column = mv[0] as usize;
        let row = (0..6).rfind(|&row| self.board[row][column] == b'.').unwrap();
        self.board[row][column] = self.mover;
        self.mover = if self.mover == b'X' { b'O' } else { b'X' };
    }

    fn show(&self, view: &mut View) {
        view.chars("board", 6, 7).copy_from_slice(&self.board.concat());
        view.value("won", self.is_won() as i64);
    }
}

gridfuzz::model!(Game);
