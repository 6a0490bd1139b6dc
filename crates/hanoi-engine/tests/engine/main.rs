//! The engine, through its public API.
#![cfg(test)]

mod game;
mod keeping;
mod learning;
mod plain;
mod published;
mod routes;
mod saved;
mod scrambles;
mod setup;
mod shortening;
mod solvers;
