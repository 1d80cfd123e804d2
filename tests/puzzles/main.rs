//! The built-in puzzles and their file forms, through the library.

mod abc_path;
mod graph;
mod graph_formats;
mod grid;
mod grid_files;
mod knight_hunts;
mod knight_leapers;
mod knight_tours;
mod mines_play;
mod mines_positions;
mod mines_text;
mod queens;
mod seeds;
mod sudoku;
mod tiles;
mod tiles_files;
mod tiles_rectangles;
