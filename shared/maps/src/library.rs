use ares_model::{Document, Element};

/// The stock formations and tactics. Generated armies refer to them.
pub fn library() -> Vec<Element> {
    let stock = Document::parse("library.xml", include_bytes!("../../../media/library.xml"));
    stock.expect("the stock library is well formed").root().children().cloned().collect()
}

/// A game file that holds the stock library and this scenario.
pub fn game_file(scenario: Element) -> Document {
    Document::new(library().into_iter().chain([scenario]))
}
