//! What all readers share.

mod front_end;
mod input_forms;
