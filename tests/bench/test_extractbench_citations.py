from docparse.bench.extractbench_citations import citations


def test_boxes_become_shares_of_their_own_page():
    pages = [{"number": 1, "width": 10, "height": 10}, {"number": 2, "width": 200, "height": 400}]
    evidence = {
        "items[0].sum": {"text": "12.50", "page": 2, "bbox": [50, 200, 150, 300]},
        "vendor": {"text": "Harbour", "page": 1},
        "total": {"text": "9", "sheet": "Q1", "range": "A1"},
    }
    cited = citations({"evidence": evidence}, {"pages": pages})
    assert [(one["field_path"], one["page"], one["bbox"]) for one in cited] == [
        ("items[0].sum", 2, [0.25, 0.5, 0.5, 0.25]),
        ("vendor", 1, None),
    ]
