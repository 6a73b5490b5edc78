FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/matinee && /opt/matinee/bin/pip install --no-cache-dir -c /source/constraints.txt /source

FROM python:3.11-slim
COPY --from=build /opt/matinee /opt/matinee
RUN useradd --create-home matinee && install -d -o matinee -m 700 /data
USER matinee
ENV PATH=/opt/matinee/bin:$PATH MATINEE_HOME=/data MATINEE_HOST=0.0.0.0
VOLUME /data
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:9464/health')"]
ENTRYPOINT ["matinee"]
CMD ["run"]
