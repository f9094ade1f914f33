//! What a model in Rust implements and calls. gridfuzz builds this crate itself, and gives it to
//! the model's file. It binds `<gridfuzz/model.h>`, whose rules hold here too.

use std::cell::UnsafeCell;
use std::ffi::{c_void, CString};
use std::marker::PhantomData;
use std::os::raw::{c_char, c_int};
use std::slice;

/// An engine's state. Name the type once in [`model!`].
///
/// Each default refers to a symbol of its own, by which the build knows that the model
/// lacks that function, and leaves it out.
pub trait Model: Sized {
    /// Once in a process, for tables.
    fn setup() {}
    /// Makes the whole state from the case.
    fn start(case: &Case) -> Self;
    /// Shows what must agree, after the start and after each step.
    fn show(&self, _view: &mut View) {
        unsafe { gf_rust_lacks_show() }
    }
    /// For each move, which is its line's values; or for each tick of the clock, with none.
    fn step(&mut self, _mv: &[i64]) {
        unsafe { gf_rust_lacks_step() }
    }
    /// It may be asked about any move within the limits.
    fn legal(&self, _mv: &[i64]) -> bool {
        unsafe { gf_rust_lacks_legal() }
    }
    /// Adds each legal move, in any order.
    fn moves(&self, _moves: &mut Moves) {
        unsafe { gf_rust_lacks_moves() }
    }
    /// Takes back the last step that stands.
    fn undo(&mut self, _mv: &[i64]) {
        unsafe { gf_rust_lacks_undo() }
    }
    /// Up to 31 bytes, for a legal move that is not played yet.
    fn move_name(&self, _mv: &[i64]) -> String {
        unsafe { gf_rust_lacks_move_name() }
    }
}

#[repr(C)]
struct RawGrid {
    rows: c_int,
    columns: c_int,
    cells: *const i32,
    reals: *const f64,
}

type ShowGrid<T> = unsafe extern "C" fn(*mut c_void, *const c_char, c_int, c_int) -> *mut T;

extern "C" {
    fn gf_rust_lacks_show() -> !;
    fn gf_rust_lacks_step() -> !;
    fn gf_rust_lacks_legal() -> !;
    fn gf_rust_lacks_moves() -> !;
    fn gf_rust_lacks_undo() -> !;
    fn gf_rust_lacks_move_name() -> !;

    fn gf_value(input: *const c_void, name: *const c_char) -> i64;
    fn gf_real(input: *const c_void, name: *const c_char) -> f64;
    fn gf_grid_of(input: *const c_void, name: *const c_char) -> RawGrid;
    fn gf_width_of_a_move(input: *const c_void) -> usize;
    fn gf_show_value(view: *mut c_void, name: *const c_char, value: i64);
    fn gf_show_bits(view: *mut c_void, name: *const c_char, bits: u64);
    fn gf_show_text(view: *mut c_void, name: *const c_char, text: *const c_char);
    fn gf_show_cells(view: *mut c_void, name: *const c_char, _: c_int, _: c_int) -> *mut i32;
    fn gf_show_reals(view: *mut c_void, name: *const c_char, _: c_int, _: c_int) -> *mut f64;
    fn gf_show_chars(view: *mut c_void, name: *const c_char, _: c_int, _: c_int) -> *mut u8;
    fn gf_add_move(moves: *mut c_void, values: *const i64);
    fn gf_expect(holds: bool, property: *const c_char);
    fn gf_reject(why: *const c_char);
    fn gf_tell_of_uncaught(site: *const c_char, summary: *const c_char);

    fn gf_lay_out_arrays(input: *const c_void);
    fn gf_make_call(input: *const c_void, function: extern "C" fn(*const glue::Argument));
    fn gf_show_call(input: *const c_void, view: *mut c_void, result: *const glue::Given);
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// A name is short, and is given so often that it should cost no allocation.
fn with_c_name<T>(name: &str, then: impl FnOnce(*const c_char) -> T) -> T {
    let mut short = [0; 32];
    if name.len() >= short.len() {
        return then(c_string(name).as_ptr());
    }
    short[..name.len()].copy_from_slice(name.as_bytes());
    then(short.as_ptr().cast())
}

unsafe fn slice_or_none<'a, T>(start: *const T, count: usize) -> &'a [T] {
    if start.is_null() {
        return &[];
    }
    slice::from_raw_parts(start, count)
}

/// A property. A pass says how often it was tried.
// This and `reject` are generic, so that only a model that calls them has their symbols.
pub fn expect(holds: bool, property: impl AsRef<str>) {
    with_c_name(property.as_ref(), |name| unsafe { gf_expect(holds, name) });
}

/// From `start`, which should then return any state: this is no legal case.
pub fn reject(why: impl AsRef<str>) {
    with_c_name(why.as_ref(), |why| unsafe { gf_reject(why) });
}

/// A case, by the names of its description.
pub struct Case(*const c_void);

/// Row by row. A cell is its number, or its character's code. One of the vectors is empty.
pub struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub cells: Vec<i32>,
    pub reals: Vec<f64>,
}

impl Grid {
    pub fn at(&self, row: usize, column: usize) -> i32 {
        self.cells[row * self.columns..][..self.columns][column]
    }
}

impl Case {
    /// A word is its place in "of", unless all of those are numbers. So it is in a move.
    pub fn value(&self, name: &str) -> i64 {
        with_c_name(name, |name| unsafe { gf_value(self.0, name) })
    }

    pub fn real(&self, name: &str) -> f64 {
        with_c_name(name, |name| unsafe { gf_real(self.0, name) })
    }

    /// A grid; or a value of a list, as one row.
    pub fn grid(&self, name: &str) -> Grid {
        let raw = with_c_name(name, |name| unsafe { gf_grid_of(self.0, name) });
        let (rows, columns) = (raw.rows as usize, raw.columns as usize);
        Grid {
            rows,
            columns,
            cells: unsafe { slice_or_none(raw.cells, rows * columns) }.to_vec(),
            reals: unsafe { slice_or_none(raw.reals, rows * columns) }.to_vec(),
        }
    }
}

/// Every model shows the same names, of up to 31 bytes, in one order.
pub struct View(*mut c_void);

impl View {
    pub fn value(&mut self, name: &str, value: i64) {
        with_c_name(name, |name| unsafe { gf_show_value(self.0, name, value) });
    }

    /// Drawn in hexadecimal.
    pub fn bits(&mut self, name: &str, bits: u64) {
        with_c_name(name, |name| unsafe { gf_show_bits(self.0, name, bits) });
    }

    pub fn text(&mut self, name: &str, text: &str) {
        let text = c_string(text);
        with_c_name(name, |name| unsafe { gf_show_text(self.0, name, text.as_ptr()) });
    }

    /// This, `reals` and `chars` return zeros, to be filled row by row.
    pub fn cells(&mut self, name: &str, rows: usize, columns: usize) -> &mut [i32] {
        self.grid(gf_show_cells, name, rows, columns)
    }

    pub fn reals(&mut self, name: &str, rows: usize, columns: usize) -> &mut [f64] {
        self.grid(gf_show_reals, name, rows, columns)
    }

    pub fn chars(&mut self, name: &str, rows: usize, columns: usize) -> &mut [u8] {
        self.grid(gf_show_chars, name, rows, columns)
    }

    fn grid<T>(&mut self, show: ShowGrid<T>, name: &str, rows: usize, columns: usize) -> &mut [T] {
        let side = |size| c_int::try_from(size).unwrap_or(-1); // which gridfuzz refuses
        with_c_name(name, |name| unsafe {
            let cells = show(self.0, name, side(rows), side(columns));
            slice::from_raw_parts_mut(cells, rows * columns)
        })
    }
}

pub struct Moves {
    list: *mut c_void,
    width: usize,
}

impl Moves {
    #[track_caller]
    pub fn add(&mut self, mv: &[i64]) {
        assert!(mv.len() == self.width, "a move has {} values", self.width);
        unsafe { gf_add_move(self.list, mv.as_ptr()) }
    }
}

/// Makes a type that implements [`Model`] this file's model.
#[macro_export]
macro_rules! model {
    ($model:ty) => {
        const _: () = {
            use $crate::glue::{Pointer, Slot};
            static SLOT: Slot<$model> = Slot::EMPTY;
            #[no_mangle]
            extern "C" fn gf_rust_setup() {
                SLOT.setup()
            }
            #[no_mangle]
            extern "C" fn gf_rust_start(case: Pointer) {
                SLOT.start(case)
            }
            #[no_mangle]
            extern "C" fn gf_rust_show(view: Pointer) {
                SLOT.show(view)
            }
            #[no_mangle]
            extern "C" fn gf_rust_step(mv: Pointer) {
                SLOT.step(mv)
            }
            #[no_mangle]
            extern "C" fn gf_rust_legal(mv: Pointer) -> bool {
                SLOT.legal(mv)
            }
            #[no_mangle]
            extern "C" fn gf_rust_moves(list: Pointer) {
                SLOT.moves(list)
            }
            #[no_mangle]
            extern "C" fn gf_rust_undo(mv: Pointer) {
                SLOT.undo(mv)
            }
            #[no_mangle]
            extern "C" fn gf_rust_move_name(mv: Pointer) -> Pointer {
                SLOT.move_name(mv)
            }
        };
    };
}

/// For [`model!`] and the glue of a call. It is no interface for code of your own.
#[doc(hidden)]
pub mod glue {
    use super::*;

    /// Only the host makes these.
    #[repr(transparent)]
    pub struct Pointer(*mut c_void);

    pub struct Slot<M> {
        state: UnsafeCell<Option<M>>,
        width: UnsafeCell<usize>,
        name: UnsafeCell<Option<CString>>,
    }

    // A host calls a model from one thread, and never from within itself.
    unsafe impl<M> Sync for Slot<M> {}

    /// The linker puts this in place of what a model lacks.
    #[no_mangle]
    extern "C" fn gf_rust_undefined() -> ! {
        panic!("the model calls a function of Model that it does not define")
    }

    fn on_panic(place: Option<&std::panic::Location>, whole: String) {
        let place = place.map(|at| at.to_string()).unwrap_or_default();
        // Before Rust 1.73, the reason comes first, in quotes.
        let quoted = whole.strip_prefix("panicked at '").and_then(|rest| rest.rsplit_once("', "));
        let why = match quoted {
            Some((why, _)) => why,
            None => whole.split_once(":\n").map_or(&*whole, |(_, why)| why),
        };
        let why = why.split_whitespace().collect::<Vec<_>>().join(" ");
        let short = place.rsplit('/').next().unwrap_or_default();
        let summary = c_string(&format!("panicked at {short}: {why}"));
        unsafe { gf_tell_of_uncaught(c_string(&place).as_ptr(), summary.as_ptr()) };
    }

    impl<M: Model> Slot<M> {
        #[allow(clippy::declare_interior_mutable_const)]
        pub const EMPTY: Self = Slot {
            state: UnsafeCell::new(None),
            width: UnsafeCell::new(0),
            name: UnsafeCell::new(None),
        };

        #[allow(clippy::mut_from_ref)]
        fn state(&self) -> &mut M {
            unsafe { (*self.state.get()).as_mut().unwrap_unchecked() }
        }

        fn values(&self, mv: Pointer) -> &[i64] {
            unsafe { slice_or_none(mv.0.cast(), *self.width.get()) }
        }

        pub fn setup(&self) {
            std::panic::set_hook(Box::new(|info| on_panic(info.location(), info.to_string())));
            M::setup();
        }

        pub fn start(&self, case: Pointer) {
            unsafe {
                *self.width.get() = gf_width_of_a_move(case.0);
                *self.state.get() = None;
                *self.state.get() = Some(M::start(&Case(case.0)));
            }
        }

        pub fn show(&self, view: Pointer) {
            self.state().show(&mut View(view.0));
        }

        pub fn step(&self, mv: Pointer) {
            self.state().step(self.values(mv));
        }

        pub fn legal(&self, mv: Pointer) -> bool {
            self.state().legal(self.values(mv))
        }

        pub fn moves(&self, list: Pointer) {
            let (list, width) = (list.0, unsafe { *self.width.get() });
            self.state().moves(&mut Moves { list, width });
        }

        pub fn undo(&self, mv: Pointer) {
            self.state().undo(self.values(mv));
        }

        pub fn move_name(&self, mv: Pointer) -> Pointer {
            let name = c_string(&self.state().move_name(self.values(mv)));
            Pointer(unsafe { (*self.name.get()).insert(name) }.as_ptr() as *mut c_void)
        }
    }

    /// As in `<gridfuzz/call.h>`, and so is `Given`.
    #[repr(C)]
    pub struct Argument {
        whole: i64,
        real: f64,
        cells: *mut c_void,
        count: usize,
    }

    #[repr(C)]
    #[derive(Clone, Copy, Default)]
    pub struct Given(c_int, i64, f64, usize);

    pub struct Arguments(*const Argument);

    impl Arguments {
        fn next(&mut self) -> &Argument {
            let next = self.0;
            self.0 = next.wrapping_add(1);
            unsafe { &*next }
        }

        pub fn i64(&mut self) -> i64 {
            self.next().whole
        }

        pub fn f64(&mut self) -> f64 {
            self.next().real
        }

        pub fn cells<'a, T>(&mut self) -> &'a mut [T] {
            let array = self.next();
            unsafe { slice::from_raw_parts_mut(array.cells.cast(), array.count) }
        }
    }

    /// A call gives nothing, a number or a `bool`.
    pub trait NumberOrNothing {
        fn given(self) -> Given;
    }

    macro_rules! gives {
        ($kind:literal, $field:tt, $($number:ty)*) => {$(
            impl NumberOrNothing for $number {
                fn given(self) -> Given {
                    let mut given = Given($kind, 0, 0.0, 0);
                    given.$field = self as _;
                    given
                }
            }
        )*};
    }
    gives!(1, 1, bool i8 i16 i32 i64 isize);
    gives!(2, 1, u8 u16 u32 u64 usize);
    gives!(3, 2, f32);
    gives!(4, 2, f64);

    impl NumberOrNothing for () {
        fn given(self) -> Given {
            Given::default()
        }
    }

    pub trait Expression {
        const TICKS: bool;
        fn evaluate(arguments: Arguments) -> Given;
    }

    thread_local!(static LAST: std::cell::Cell<Given> = Default::default());

    pub struct Call<E>(*const c_void, PhantomData<E>);

    extern "C" fn evaluate<E: Expression>(arguments: *const Argument) {
        let given = E::evaluate(Arguments(arguments));
        LAST.with(|last| last.set(given));
    }

    impl<E: Expression> Model for Call<E> {
        fn start(case: &Case) -> Self {
            let mut call = Call(case.0, PhantomData);
            LAST.with(|last| last.take());
            unsafe { gf_lay_out_arrays(case.0) };
            if !E::TICKS {
                call.step(&[]);
            }
            call
        }

        fn step(&mut self, _: &[i64]) {
            unsafe { gf_make_call(self.0, evaluate::<E>) }
        }

        fn show(&self, view: &mut View) {
            unsafe { gf_show_call(self.0, view.0, &LAST.with(|last| last.get())) }
        }
    }
}
