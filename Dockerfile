FROM python:3.15-slim
RUN useradd --create-home slopewalk
COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source
USER slopewalk
WORKDIR /home/slopewalk
EXPOSE 8501
ENTRYPOINT ["slopewalk", "--server.address=0.0.0.0", "--server.headless=true"]
