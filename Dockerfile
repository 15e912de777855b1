FROM python:3.13-slim
COPY . /source
RUN pip install --no-cache-dir "/source[postgres]" && useradd --system bot && install -d -o bot /data
USER bot
# The default database is then /data/hooks-and-pacts/hooks-and-pacts.db.
ENV XDG_DATA_HOME=/data XDG_CONFIG_HOME=/data
VOLUME /data
ENTRYPOINT ["hooks-and-pacts"]
