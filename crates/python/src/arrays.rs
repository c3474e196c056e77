//! Between NumPy's arrays and the values of the environments.

use board_core::Action;
use board_env::{LegalActions, State};
use numpy::{
    PyArray1, PyArray2, PyArray4,
    ndarray::{Array2, Array4},
};
use pyo3::prelude::*;

use crate::kind::Kind;

/// A negative index becomes a large one, which the error turns back.
pub fn action(index: i64) -> Action {
    Action::new(isize::try_from(index).unwrap_or(isize::MAX) as usize)
}

pub fn actions(py: Python<'_>, actions: Vec<Action>) -> Bound<'_, PyArray1<i64>> {
    PyArray1::from_iter(py, actions.into_iter().map(|action| action.index() as i64))
}

/// A row for each game, filled up with -1 to the longest or to `width`.
pub fn padded<'py>(py: Python<'py>, legal: &LegalActions, width: u16) -> Bound<'py, PyArray2<i32>> {
    let width = legal.iter().map(<[Action]>::len).fold(usize::from(width).max(1), usize::max);
    let mut rows = Array2::from_elem([legal.iter().len(), width], -1);
    for (row, actions) in
        rows.as_slice_mut().unwrap_or_default().chunks_exact_mut(width).zip(legal.iter())
    {
        row.iter_mut().zip(actions).for_each(|(entry, action)| *entry = action.index() as i32);
    }
    PyArray2::from_owned_array(py, rows)
}

pub fn observations<'py, 'a, P: Kind>(
    py: Python<'py>,
    states: impl ExactSizeIterator<Item = &'a State<P>>,
) -> Bound<'py, PyArray4<u8>> {
    let mut planes = Array4::zeros([states.len(), P::PLANES.len(), 8, 8]);
    let each = planes
        .as_slice_mut()
        .unwrap_or_default()
        .as_chunks_mut()
        .0
        .chunks_exact_mut(P::PLANES.len());
    states.zip(each).for_each(|(state, planes)| state.write_planes(planes));
    PyArray4::from_owned_array(py, planes)
}
