package dynaloop;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import software.amazon.awssdk.core.async.AsyncRequestBody;
import software.amazon.awssdk.core.async.SdkPublisher;
import software.amazon.awssdk.http.async.AsyncExecuteRequest;
import software.amazon.awssdk.http.async.SdkAsyncHttpClient;
import software.amazon.awssdk.http.async.SdkAsyncHttpResponseHandler;
import software.amazon.awssdk.utils.BinaryUtils;

/** The HTTP client under an asynchronous SDK client. A delay holds no thread. */
record AsyncTransport(Exchange.Callee database) implements SdkAsyncHttpClient {
  @Override
  public CompletableFuture<Void> execute(AsyncExecuteRequest request) {
    SdkAsyncHttpResponseHandler handler = request.responseHandler();
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    return SdkPublisher.adapt(request.requestContentPublisher())
        .subscribe(part -> body.writeBytes(BinaryUtils.copyBytesFrom(part)))
        .thenApply(sent -> new Exchange(database, request.request(), body.toByteArray()))
        .thenCompose(AsyncTransport::afterDelay)
        .thenAccept(exchange -> respond(exchange, handler))
        .whenComplete(
            (done, failure) -> {
              if (failure != null) {
                handler.onError(failure.getCause());
              }
            });
  }

  @Override
  public void close() {}

  private static CompletableFuture<Exchange> afterDelay(Exchange exchange) {
    return exchange.delay().isZero()
        ? CompletableFuture.completedFuture(exchange)
        : new CompletableFuture<Exchange>()
            .completeOnTimeout(exchange, exchange.delay().toMillis(), TimeUnit.MILLISECONDS);
  }

  private static void respond(Exchange exchange, SdkAsyncHttpResponseHandler handler) {
    try {
      handler.onHeaders(exchange.response().build());
      handler.onStream(AsyncRequestBody.fromBytesUnsafe(exchange.body()));
    } catch (IOException e) {
      throw new CompletionException(e);
    }
  }
}
