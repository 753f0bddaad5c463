//! The slow stages: collision, navmesh and route.
