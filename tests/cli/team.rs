//! A campaign through the real command line. Annotators work through the editor, as the window does.

mod harness;

mod team {
    mod agreement;
    mod answers;
    mod assign;
    mod campaign;
    mod files;
    mod packets;
    mod review;
    mod training;
    mod vote;
}
