# The full image has the compiler that asyncpg needs on Arm.
FROM python:3.10-bullseye AS build
RUN python -m venv /opt/bot
COPY . /source
RUN /opt/bot/bin/pip install --no-cache-dir --constraint /source/requirements.lock '/source[postgres]'

FROM python:3.10-slim-bullseye
COPY --from=build /opt/bot /opt/bot
ENV PATH=/opt/bot/bin:$PATH
RUN useradd --uid 10001 --create-home bot
USER 10001
# All that the bot writes is under its working directory.
WORKDIR /home/bot
VOLUME /home/bot
HEALTHCHECK --start-period=1m CMD ["determination-bot", "health"]
ENTRYPOINT ["determination-bot"]
