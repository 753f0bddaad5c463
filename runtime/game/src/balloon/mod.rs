//! The endless balloon flight.

/// What a view needs to draw a flight.
#[derive(Clone, Debug, Default)]
pub struct FlightScene;
