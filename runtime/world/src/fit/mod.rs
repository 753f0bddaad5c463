//! Fits an editable spline to a measured line.
