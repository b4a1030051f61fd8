"""Importing this registers the pipeline `docparse` with parse-bench, which needs Python 3.12.

`python -m docparse.bench.parsebench` is the `parse-bench` command with that pipeline added. It is
a module and no `__main__.py`, so that the scorer's spawned processes import it too.
"""

import sys
from datetime import datetime
from typing import cast

from parse_bench import extensions
from parse_bench.cli import main
from parse_bench.evaluation.layout_adapters.base import LayoutAdapter
from parse_bench.evaluation.layout_label_mappers.base import LayoutLabelMapper, MappingContext
from parse_bench.inference.providers.base import Provider, ProviderPermanentError
from parse_bench.schemas.layout_detection_output import (
    LayoutDetectionModel,
    LayoutOutput,
    LayoutPrediction,
    LayoutTextContent,
)
from parse_bench.schemas.layout_ontology import CanonicalLabel
from parse_bench.schemas.parse_output import (
    LayoutItemIR,
    LayoutSegmentIR,
    PageIR,
    ParseLayoutPageIR,
    ParseOutput,
)
from parse_bench.schemas.pipeline import PipelineSpec
from parse_bench.schemas.pipeline_io import InferenceRequest, InferenceResult, RawInferenceResult
from parse_bench.schemas.product import ProductType

from docparse import DocparseError, extract
from docparse.bench.parsebench_pages import BenchPage, bench_pages
from docparse.document import Document

NAME = "docparse"
_FRAME = 10_000  # the scorer divides boxes by a size in whole numbers, and a page's is not one


class DocparseProvider(Provider):  # type: ignore[misc, unused-ignore]
    def run_inference(
        self, pipeline: PipelineSpec, request: InferenceRequest
    ) -> RawInferenceResult:
        began = datetime.now()
        try:
            document = extract(request.source_file_path, join_tables=False)  # it scores by page
        except DocparseError as error:
            raise ProviderPermanentError(str(error)) from error
        ended = datetime.now()
        return RawInferenceResult(
            request=request,
            pipeline=pipeline,
            pipeline_name=pipeline.pipeline_name,
            product_type=request.product_type,
            raw_output=dict(document),
            started_at=began,
            completed_at=ended,
            latency_in_ms=round((ended - began).total_seconds() * 1000),
        )

    def normalize(self, raw_result: RawInferenceResult) -> InferenceResult:
        pages = bench_pages(cast(Document, raw_result.raw_output))
        output = ParseOutput(
            example_id=raw_result.request.example_id,
            pipeline_name=raw_result.pipeline_name,
            pages=[PageIR(page_index=page.number - 1, markdown=page.markdown) for page in pages],
            layout_pages=list(map(_layout_page, pages)),
            markdown="\n\n".join(page.markdown for page in pages),
        )
        return InferenceResult(
            request=raw_result.request,
            pipeline_name=raw_result.pipeline_name,
            product_type=raw_result.product_type,
            raw_output=raw_result.raw_output,
            output=output,
            started_at=raw_result.started_at,
            completed_at=raw_result.completed_at,
            latency_in_ms=raw_result.latency_in_ms,
        )


def _layout_page(page: BenchPage) -> ParseLayoutPageIR:
    items = []
    for region in page.regions:
        left, top, right, bottom = region.bbox
        box = LayoutSegmentIR(x=left, y=top, w=right - left, h=bottom - top, label=region.label)
        items.append(
            LayoutItemIR(type=region.label, value=region.text, bbox=box, layout_segments=[box])
        )
    return ParseLayoutPageIR(
        page_number=page.number,
        width=page.width,
        height=page.height,
        md=page.markdown,
        page_header_markdown=page.header,
        page_footer_markdown=page.footer,
        printed_page_number=page.printed_number,
        items=items,
    )


class DocparseLayout(LayoutAdapter):  # type: ignore[misc, unused-ignore]
    def to_layout_output(
        self, inference_result: InferenceResult, *, page_filter: int | None = None
    ) -> LayoutOutput:
        if isinstance(output := inference_result.output, LayoutOutput):  # ours, handed back
            on_page = [one for one in output.predictions if page_filter in (None, one.page)]
            return output.model_copy(update={"predictions": on_page})
        predictions = [
            LayoutPrediction(
                bbox=[edge * _FRAME for edge in (box.x, box.y, box.x + box.w, box.y + box.h)],
                score=1,
                label=item.type,
                page=page.page_number,
                content=LayoutTextContent(text=item.value),
                provider_metadata={"order_index": order},
            )
            for page in output.layout_pages
            if page_filter in (None, page.page_number)
            for order, item in enumerate(page.items)
            for box in item.layout_segments
        ]
        return LayoutOutput(
            example_id=inference_result.request.example_id,
            pipeline_name=inference_result.pipeline_name,
            # An extension cannot add to this list. The name would only choose a label mapper.
            model=LayoutDetectionModel.LITEPARSE_LAYOUT,
            image_width=_FRAME,
            image_height=_FRAME,
            predictions=predictions,
            markdown=output.markdown,
        )


class DocparseLabels(LayoutLabelMapper):  # type: ignore[misc, unused-ignore]
    def to_canonical(
        self, label: str, prediction: LayoutPrediction, context: MappingContext
    ) -> CanonicalLabel:
        return CanonicalLabel(label)


extensions.register_provider(NAME)(DocparseProvider)
extensions.register_layout_adapter(NAME)(DocparseLayout)
extensions.register_layout_label_mapper(NAME, priority=100)(DocparseLabels)
extensions.register_pipeline(
    PipelineSpec(pipeline_name=NAME, provider_name=NAME, product_type=ProductType.PARSE)
)

if __name__ == "__main__":
    sys.exit(main())
