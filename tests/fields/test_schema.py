import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docparse import extract, extract_fields
from docparse.errors import DocparseError, OptionError
from docparse.fields.invoice_form import completed
from docparse.fields.schema.parts import in_parts, tokens_in
from docparse.fields.schema.prompt import load_prompt
from tests.fields.pages import ambiguous, as_pdf, invoice
from tests.llm.mock_server import CutOff, Failure, MockServer

SCHEMA = {
    "type": "object",
    "properties": {
        "tenant": {"type": "string"},
        "rent": {"type": "number"},
        "start": {"type": "string", "format": "date"},
        "rooms": {"type": "array", "items": {"type": "string"}},
        "pets": {"type": "boolean"},
    },
    "required": ["tenant", "rent"],
}
LEASE = """
    Lease between Harbour Estates and Müller Books, starting 1 May 2025.
    The rent is 1.250,00 EUR a month, for the shop and the cellar. Renewal: 03/04/2026.
"""
ANSWER = {
    "tenant": "Müller Books",
    "rent": 1250,
    "start": "2025-05-01",
    "rooms": ["shop", "cellar"],
}


@pytest.fixture(scope="module")
def lease():
    return extract(as_pdf(LEASE))


@pytest.fixture(scope="module")
def long_lease():
    clauses = "".join(f"Clause {n} changes nothing about the premises.\n\n" for n in range(400))
    return extract(f"Tenant Müller Books, shop.\n\n{clauses}Rent 1250, cellar, shop, 40.".encode())


def filled(document, *answers, schema=SCHEMA, **options):
    with MockServer(*answers) as server:
        return extract_fields(document, schema, llm_url=server.url, **options), server


def read_part(text):
    return {
        "tenant": "Müller Books" if "Tenant" in text else None,
        "rent": 1250 if "Rent" in text else None,
        "rooms": [room for room in ("shop", "cellar") if room in text],
    }


def test_each_value_is_found_in_the_document_in_its_own_spelling(lease):
    result, server = filled(lease, {**ANSWER, "pets": False})
    assert (result["status"], result["method"]) == ("ok", "llm")
    assert set(result["evidence"]) == {"tenant", "rent", "start", "rooms[0]", "rooms[1]"}
    assert "1.250,00" in result["evidence"]["rent"]["text"]
    assert result["evidence"]["rent"]["page"] == 1
    assert server.requests[0]["format"] == SCHEMA
    assert json.dumps(SCHEMA) in server.requests[0]["messages"][0]["content"]


@pytest.mark.parametrize(
    "made_up",
    [
        {"tenant": "Miller Books"},
        {"rent": 250},
        {"rent": 2025},
        {"start": "2025-01-05"},
        {"rooms": ["hop"]},
    ],
)
def test_a_value_that_is_not_printed_means_review(lease, made_up):
    result, _ = filled(lease, ANSWER | made_up)
    (problem,) = result["problems"]
    assert problem.startswith(*made_up) and "not in the document" in problem


def test_an_ambiguous_date_means_review_until_its_order_is_given(lease):
    answer = ANSWER | {"start": "2026-04-03"}
    assert "ambiguous" in filled(lease, answer)[0]["problems"][0]
    assert filled(lease, answer, date_order="dmy")[0]["status"] == "ok"
    assert filled(lease, answer, date_order="mdy")[0]["status"] == "review"


def test_a_misfit_is_asked_again_with_its_fault(lease):
    fenced = f"```json\n{json.dumps(ANSWER)}\n```"
    result, server = filled(lease, "Sure!", ANSWER | {"rent": "a lot"}, fenced)
    assert (result["fields"], result["status"]) == (ANSWER, "ok")
    assert "rent: 'a lot'" in server.questions[2]


@pytest.mark.parametrize(
    "answer", ["no", '{"tenant": "x", "rent": NaN}', {"tenant": "Müller Books"}]
)
def test_three_misfits_mean_review(lease, answer):
    result, server = filled(lease, answer)
    assert (result["status"], len(server.requests)) == ("review", 3)


def test_a_long_document_is_read_in_parts_and_merged(long_lease):
    result, server = filled(long_lease, read_part)
    assert len(server.requests) > 2
    assert all(f"Clause {n} " in "".join(server.questions) for n in range(400))
    assert result["fields"] == {"tenant": "Müller Books", "rent": 1250, "rooms": ["shop", "cellar"]}
    assert result["status"] == "ok"


def test_parts_that_disagree_mean_review(long_lease):
    result, _ = filled(
        long_lease, lambda text: read_part(text) | {"rent": 40 + 1210 * ("Rent" in text)}
    )
    assert result["problems"] == ["rent: Parts of the document give both 40 and 1250."]


@pytest.mark.parametrize(
    "refusal", [CutOff("{"), Failure(400, {"error": "exceeds the context length"})]
)
def test_a_part_that_proves_too_long_is_halved(long_lease, refusal):
    result, _ = filled(long_lease, lambda text: refusal if len(text) > 4000 else read_part(text))
    assert (result["status"], result["fields"]["rent"]) == ("ok", 1250)


def test_a_part_that_fails_is_never_passed_over_in_silence(long_lease):
    result, _ = filled(long_lease, lambda text: "no" if "Clause 200 " in text else read_part(text))
    assert "was not read" in result["problems"][0]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.text("ab 1.é\n", max_size=300), st.integers(1, 40))
def test_parts_fit_and_lose_nothing(text, most):
    parts = in_parts(text, most)
    assert "".join(parts) == text
    assert all(tokens_in(part) <= most for part in parts)


def test_the_prompt_can_be_replaced(lease, tmp_path):
    path = tmp_path / "prompt.txt"
    path.write_text("Version: lease-2\r\nFill in {schema}, bitte schön.", encoding="utf-8-sig")
    _, server = filled(lease, ANSWER, prompt=path)
    assert server.requests[0]["messages"][0]["content"].startswith('Fill in {"type"')
    assert (load_prompt(path).version, load_prompt().version) == ("lease-2", "1")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"type": "object",}', "line 1"),
        ('{"type": "text"}', "not valid at"),
        ('{"tenant": "string"}', "asks for nothing"),
        ('{"properties": {"rent": {"$ref": "other.json"}}}', "other.json is not in it"),
    ],
)
def test_a_bad_schema_is_explained(lease, tmp_path, text, words):
    (path := tmp_path / "schema.json").write_text(text)
    with pytest.raises(DocparseError, match=words):
        filled(lease, ANSWER, schema=path)


def test_a_path_is_no_document():
    with pytest.raises(OptionError, match="extract"):
        extract_fields("invoice.pdf")


class TestInvoicesInDoubt:
    @pytest.fixture
    def unlabelled(self):
        return extract(as_pdf(invoice().replace("Invoice number:", "Our sign:      ")))

    def answer(self, **changes):
        items = [("Coffee beans", 2, 80), ("Paper cups", 4, 20)]
        return {
            "invoice_number": "A-1001", "invoice_date": "2025-03-14", "due_date": None,
            "vendor": "Café Müller Ltd", "currency": "GBP", "subtotal": 100, "tax": 20,
            "grand_total": 120, "amount_due": None,
            "line_items": [{"description": d, "qty": q, "amount": a} for d, q, a in items],
        } | changes  # fmt: skip

    def test_the_model_may_settle_them(self, unlabelled):
        result, _ = filled(unlabelled, self.answer(), schema=None, llm=True)
        assert (result["method"], result["status"]) == ("llm", "ok")
        assert result["fields"] == completed(self.answer())

    def test_a_printed_but_wrong_total_does_not_pass(self, unlabelled):
        result, _ = filled(
            unlabelled, self.answer(grand_total=100, tax=None), schema=None, llm=True
        )
        assert (result["status"], result["fields"]["grand_total"]) == ("review", 120)

    def test_nothing_is_sent_unless_it_is_asked_for_and_could_help(self, unlabelled):
        undated = extract(as_pdf(ambiguous()))
        assert not filled(unlabelled, "", schema=None)[1].requests
        assert not filled(extract(as_pdf(invoice())), "", schema=None, llm=True)[1].requests
        assert not filled(undated, "", schema=None, llm=True)[1].requests
