//! Counting the mines around each cell of a field, a row at a time.

/// Numbers a field of any height while it holds only three rows.
///
/// Each row comes out when the one below it goes in, as ASCII digits with a chosen byte for mines.
///
/// ```
/// use statewalk::puzzles::mines::Numbering;
///
/// let mut numbering = Numbering::new(4, b'x');
/// assert_eq!(numbering.push(&[true, false, false, false]), None);
/// assert_eq!(numbering.push(&[false, false, true, false]).unwrap(), b"x211");
/// assert_eq!(numbering.finish().unwrap(), b"12x1");
/// ```
#[derive(Clone, Debug)]
pub struct Numbering {
    /// The rows above, at and below the one to be numbered, with an empty cell at each end.
    window: [Vec<u8>; 3],
    is_row_waiting: bool,
    mine: u8,
    numbers: Vec<u8>,
}

impl Numbering {
    /// For rows of `width` cells, in which a mine is to be shown as `mine`.
    pub fn new(width: usize, mine: u8) -> Self {
        let window = std::array::from_fn(|_| vec![0; width + 2]);
        Self { window, is_row_waiting: false, mine, numbers: vec![0; width] }
    }

    /// Takes the next row, `true` for each mine, and gives the row above it if there is one.
    ///
    /// # Panics
    /// If the row is not as wide as the field.
    pub fn push(&mut self, mines: &[bool]) -> Option<&[u8]> {
        assert_eq!(mines.len(), self.numbers.len(), "every row is as wide as the field");
        self.window.rotate_left(1);
        for (cell, &mine) in self.window[2][1..].iter_mut().zip(mines) {
            *cell = u8::from(mine);
        }
        std::mem::replace(&mut self.is_row_waiting, true).then(|| self.number_middle())
    }

    /// Gives the last row, if there was any. The next row pushed begins a new field.
    pub fn finish(&mut self) -> Option<&[u8]> {
        std::mem::take(&mut self.is_row_waiting).then(|| {
            self.window.rotate_left(1);
            self.window[2].fill(0);
            self.number_middle()
        })
    }

    fn number_middle(&mut self) -> &[u8] {
        let [above, middle, below] = &self.window;
        let mine = self.mine;
        let show = |around, own| if own == 0 { b'0' + around } else { mine };
        sum_around([above, middle, below], &mut self.numbers, show);
        &self.numbers
    }
}

/// Sets each of `results` from the sum of its eight neighbours and its own value. The three rows have
/// one more cell at each end.
///
/// Nine slices of one length leave no bounds checks and no branches, so this compiles to vector code.
#[inline]
pub(super) fn sum_around(rows: [&[u8]; 3], results: &mut [u8], result: impl Fn(u8, u8) -> u8) {
    let width = results.len();
    let [[nw, north, ne], [west, own, east], [sw, south, se]] =
        rows.map(|row| [&row[..width], &row[1..=width], &row[2..width + 2]]);
    for x in 0..width {
        let around = nw[x] + north[x] + ne[x] + west[x] + east[x] + sw[x] + south[x] + se[x];
        results[x] = result(around, own[x]);
    }
}
