"""Plain BM25 on whole captions, as a general search engine ranks figures."""

import tantivy


class CaptionSearch:
    """English stemming; a caption needs only one of the words."""

    def __init__(self, captions: dict[str, str]) -> None:
        builder = tantivy.SchemaBuilder()
        builder.add_text_field("caption", tokenizer_name="en_stem")
        builder.add_text_field("key", stored=True, tokenizer_name="raw")
        self._index = tantivy.Index(builder.build())
        with self._index.writer(num_threads=1) as writer:
            for key, caption in sorted(captions.items()):
                writer.add_document(tantivy.Document(key=key, caption=caption))
        self._index.reload()

    def top(self, keywords: str, limit: int) -> list[str]:
        searcher = self._index.searcher()
        hits = searcher.search(self._index.parse_query(keywords, ["caption"]), limit).hits
        return [searcher.doc(address)["key"][0] for _, address in hits]
