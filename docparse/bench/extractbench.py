"""Importing this registers the pipeline `docparse` with ExtractBench, which needs Python 3.12.

`python -m docparse.bench.extractbench` is the `extract-bench` command with that pipeline added.
"""

import sys
from datetime import datetime

from extract_bench import extensions
from extract_bench.cli import main
from extract_bench.inference.providers.base import (
    Provider,
    ProviderPermanentError,
    ProviderTransientError,
)
from extract_bench.schemas.extract_output import ExtractOutput, FieldCitation
from extract_bench.schemas.pipeline import PipelineSpec
from extract_bench.schemas.pipeline_io import InferenceRequest, InferenceResult, RawInferenceResult
from extract_bench.schemas.product import ProductType

from docparse import DocparseError, extract, extract_fields
from docparse.bench.extractbench_citations import citations
from docparse.llm.server import LlmUnavailableError

NAME = "docparse"


class DocparseProvider(Provider):  # type: ignore[misc, unused-ignore]
    def run_inference(
        self, pipeline: PipelineSpec, request: InferenceRequest
    ) -> RawInferenceResult:
        if not request.schema_override or len(request.input_files or ()) > 1:
            raise ProviderPermanentError("docparse needs a schema, and one document for each case.")
        began = datetime.now()
        try:
            document = extract(request.source_file_path)
            result = extract_fields(document, request.schema_override)
        except LlmUnavailableError as error:
            raise ProviderTransientError(str(error)) from error
        except DocparseError as error:
            raise ProviderPermanentError(str(error)) from error
        ended = datetime.now()
        return RawInferenceResult(
            request=request,
            pipeline=pipeline,
            pipeline_name=pipeline.pipeline_name,
            product_type=request.product_type,
            raw_output={**result, "citations": citations(result, document)},
            started_at=began,
            completed_at=ended,
            latency_in_ms=round((ended - began).total_seconds() * 1000),
        )

    def normalize(self, raw_result: RawInferenceResult) -> InferenceResult:
        output = ExtractOutput(
            example_id=raw_result.request.example_id,
            pipeline_name=raw_result.pipeline_name,
            extracted_data=raw_result.raw_output["fields"] or {},
            field_citations=[FieldCitation(**one) for one in raw_result.raw_output["citations"]],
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


extensions.register_provider(NAME)(DocparseProvider)
extensions.register_pipeline(
    PipelineSpec(pipeline_name=NAME, provider_name=NAME, product_type=ProductType.EXTRACT)
)

if __name__ == "__main__":
    sys.exit(main())
