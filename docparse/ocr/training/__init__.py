"""Makes ocr.pt from generated text. Reading a document never imports this package."""
