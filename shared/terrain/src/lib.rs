//! Sight lines, regions, routes and formation slots on an ARES map.
