package dynaloop;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.http.AbortableInputStream;
import software.amazon.awssdk.http.ContentStreamProvider;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpClient;

/** The HTTP client under a synchronous SDK client. */
record SyncTransport(Exchange.Callee database) implements SdkHttpClient {
  @Override
  public ExecutableHttpRequest prepareRequest(HttpExecuteRequest request) {
    CountDownLatch aborted = new CountDownLatch(1);
    return new ExecutableHttpRequest() {
      @Override
      public HttpExecuteResponse call() throws IOException {
        Exchange exchange = new Exchange(database, request.httpRequest(), bodyOf(request));
        if (!exchange.delay().isZero() && !waitOut(exchange, aborted)) {
          throw new InterruptedIOException("The request was aborted");
        }
        return HttpExecuteResponse.builder()
            .response(exchange.response().build())
            .responseBody(AbortableInputStream.create(new ByteArrayInputStream(exchange.body())))
            .build();
      }

      @Override
      public void abort() {
        aborted.countDown();
      }
    };
  }

  @Override
  public void close() {}

  private static byte[] bodyOf(HttpExecuteRequest request) throws IOException {
    return request
        .contentStreamProvider()
        .map(ContentStreamProvider::newStream)
        .orElseGet(InputStream::nullInputStream)
        .readAllBytes();
  }

  /** Whether the whole delay passed. The SDK's timeouts both abort and interrupt. */
  private static boolean waitOut(Exchange exchange, CountDownLatch aborted) {
    try {
      return !aborted.await(exchange.delay().toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
