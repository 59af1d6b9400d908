# A Linux machine for grading, on macOS or anywhere else. docs/platforms.md says how to run it.
FROM python:3.15-slim-trixie
RUN apt-get update \
    && apt-get install -y --no-install-recommends bubblewrap \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml README.md LICENSE /source/
COPY assignments /source/assignments
COPY data /source/data
COPY notebooks /source/notebooks
COPY rocteach /source/rocteach
RUN pip install --no-cache-dir "/source[teach]" && rm -r /source
RUN useradd --create-home teacher
USER teacher
WORKDIR /class
ENTRYPOINT ["rocteach"]
