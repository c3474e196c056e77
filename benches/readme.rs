//! Makes the examples in the README and the manual tests. This package has every library.

#![cfg_attr(doctest, doc = include_str!("../README.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/library.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/engine.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/bots.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/check.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/learning.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/sessions.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/batch.md"))]
#![cfg_attr(doctest, doc = include_str!("../docs/matches.md"))]
