FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/nomicweb \
    && /opt/nomicweb/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/nomicweb /opt/nomicweb
RUN useradd --create-home --uid 1000 nomicweb && install -d -o nomicweb /backups
USER nomicweb
WORKDIR /home/nomicweb
ENV PATH=/opt/nomicweb/bin:$PATH PYTHONUNBUFFERED=1 NOMICWEB_PRODUCTION=true
# Or each new container would collect the static files before it answered.
RUN SECRET_KEY=unused ALLOWED_HOSTS=unused DATABASE_URL=sqlite://:memory: \
    nomicweb manage collectstatic --no-input --ignore "admin/*"
EXPOSE 8000
CMD ["gunicorn", "--config", "python:nomicweb.gunicorn", "--bind", "0.0.0.0:8000"]
