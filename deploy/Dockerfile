# Build it from the project's top folder: docker build -f deploy/Dockerfile -t pecia:0.1.0 .

# Numba keeps kernels for one model of processor. Naming a family lets them serve on any host.
FROM python:3.12-slim AS python-amd64
ENV NUMBA_CPU_NAME=x86-64-v3 NUMBA_CPU_FEATURES=""
FROM python:3.12-slim AS python-arm64
ENV NUMBA_CPU_NAME=generic NUMBA_CPU_FEATURES=""

FROM python-${TARGETARCH} AS base
ENV PATH=/opt/pecia/bin:$PATH PECIA_HOME=/var/lib/pecia PECIA_CACHE=/var/cache/pecia

FROM base AS build
# For any library that has no wheel for this processor.
RUN apt-get update && apt-get install -y --no-install-recommends build-essential cmake
WORKDIR /source
COPY . .
RUN python -m venv /opt/pecia && pip install --no-cache-dir -c constraints.txt ".[dask,meaning,vectors]"
RUN python -c "from pecia.shared.compute.precompile import prepare; prepare()"
# A server fetches no model. For translations: --build-arg MODEL=sentence-transformers/LaBSE
ARG MODEL=""
RUN [ -z "$MODEL" ] || pecia model --model "$MODEL"

FROM base
ARG MODEL=""
ENV PECIA_SCRATCH=/var/tmp/pecia PECIA_MODEL=$MODEL
# English comes with Tesseract. Name others as in: --build-arg OCR_LANGUAGES="spa ita"
ARG OCR_LANGUAGES="deu ell fra frk ita lat nld por rus spa"
RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr \
        $(for language in $OCR_LANGUAGES; do echo tesseract-ocr-$language; done) \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home pecia \
    && install -d -o pecia -g pecia -m 700 $PECIA_HOME $PECIA_SCRATCH
COPY --from=build /opt/pecia /opt/pecia
# Numba reads only from a cache that it can write to.
COPY --from=build --chown=pecia:pecia /var/cache/pecia /var/cache/pecia
USER 10001
WORKDIR /var/lib/pecia
EXPOSE 8000 50051
CMD ["pecia", "serve", "--host", "0.0.0.0"]
