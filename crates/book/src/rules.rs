//! The rules that a book is for.

use board_core::{Game, Notation};

use crate::{Book, BookGame, OtherRules};

impl<P: BookGame + Notation> Book<P> {
    /// The rule lists that the book was built under, each once. That of the basic rules is empty.
    pub fn rule_lists(&self) -> Vec<String> {
        let mut lists = Vec::new();
        for list in self.lists_of_roots() {
            if !lists.contains(&list) {
                lists.push(list);
            }
        }
        lists
    }

    /// Tells a book that is for other rules from one that only lacks `position`.
    ///
    /// ```
    /// use board_book::{Book, board_core::{Notation, Ugolki}};
    ///
    /// assert!(Book::ugolki().check_rules(&Ugolki::START).is_ok());
    /// let game = Ugolki::new_game(None, "home=2x2")?;
    /// assert_eq!(Book::ugolki().check_rules(game.position()).unwrap_err().wanted, "home=2x2");
    /// # Ok::<(), board_book::board_core::StartError>(())
    /// ```
    ///
    /// # Errors
    /// The book has positions, and none under the rules of this one.
    pub fn check_rules(&self, position: &P) -> Result<(), OtherRules> {
        let needed = rule_list(self.graph.as_stored(position));
        if self.is_empty() || self.lists_of_roots().any(|list| list == needed) {
            return Ok(());
        }
        Err(OtherRules { found: self.rule_lists(), wanted: rule_list(*position) })
    }

    fn lists_of_roots(&self) -> impl Iterator<Item = String> {
        self.graph.roots.iter().map(|&root| rule_list(self.graph.nodes[root].position))
    }
}

fn rule_list<P: Notation>(position: P) -> String {
    P::rule_list(&Game::new(position))
}
