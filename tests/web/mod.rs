//! `noughts serve`, through its routes.

mod access;
mod browser;
mod play;
mod storage;
