//! Keeps lists from holding more memory than they use. With one or two for each man, they are most of what grows.

/// Grows a list a little at a time.
#[inline]
pub(crate) fn insert<T>(list: &mut Vec<T>, index: usize, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact((list.len() / 4).max(4));
    }
    list.insert(index, item);
}

/// Shrinks a list that has become far shorter than it was, to a capacity of no less than `least`.
#[inline]
pub(crate) fn trim<T>(list: &mut Vec<T>, least: usize) {
    if list.len() <= list.capacity() / 4 {
        list.shrink_to(least.max(2 * list.len()));
    }
}
