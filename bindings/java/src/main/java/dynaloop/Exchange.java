package dynaloop;

import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.http.SdkHttpConfigurationOption;
import software.amazon.awssdk.http.SdkHttpFullResponse;
import software.amazon.awssdk.http.SdkHttpRequest;

/** One HTTP exchange, made as a call. A transport lets {@link #delay} pass before it answers. */
final class Exchange {
  private static final Pattern REGION = Pattern.compile("Credential=[^/]*/[^/]*/([^/]*)/");
  private static final Duration READ_TIMEOUT =
      SdkHttpConfigurationOption.GLOBAL_HTTP_DEFAULTS.get(SdkHttpConfigurationOption.READ_TIMEOUT);

  private final Reply reply;

  /** A database, or what stands for one. */
  interface Callee {
    Reply call(String target, String region, byte[] body);
  }

  Exchange(Callee database, SdkHttpRequest request, byte[] body) {
    Matcher signed = REGION.matcher(request.firstMatchingHeader("Authorization").orElse(""));
    String target = request.firstMatchingHeader("X-Amz-Target").orElse("");
    reply = database.call(target, signed.find() ? signed.group(1) : "", body);
  }

  Duration delay() {
    return timesOut() ? READ_TIMEOUT : reply.delay();
  }

  /** The status and headers. It fails as the SDK's own transports would. */
  SdkHttpFullResponse.Builder response() throws IOException {
    if (timesOut()) {
      throw new SocketTimeoutException("Read timed out");
    }
    if (reply.status() == 0) {
      throw new IOException("The connection was closed before the server responded");
    }
    return SdkHttpFullResponse.builder()
        .statusCode(reply.status())
        .putHeader("Content-Type", "application/x-amz-json-1.0")
        .putHeader("Content-Length", Integer.toString(reply.body().length))
        .putHeader("x-amzn-RequestId", reply.requestId())
        .putHeader("x-amz-crc32", Long.toString(reply.crc32()));
  }

  byte[] body() {
    return reply.body();
  }

  private boolean timesOut() {
    return reply.delay().compareTo(READ_TIMEOUT) > 0;
  }
}
