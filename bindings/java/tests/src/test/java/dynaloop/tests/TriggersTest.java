package dynaloop.tests;

import static dynaloop.tests.Orders.assertContains;
import static dynaloop.tests.Orders.assertFails;
import static dynaloop.tests.Orders.order;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestHandler;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import com.amazonaws.services.lambda.runtime.events.DynamodbEvent;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse;
import com.amazonaws.services.lambda.runtime.events.StreamsEventResponse.BatchItemFailure;
import com.amazonaws.services.lambda.runtime.events.models.dynamodb.StreamRecord;
import dynaloop.Database;
import dynaloop.DrainOption;
import dynaloop.Emulator;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class TriggersTest {
  private static final Map<String, ?> SETTINGS =
      Map.of("table", "orders", "FunctionResponseTypes", List.of("ReportBatchItemFailures"));

  /** Handles one record at a time, and reports the next as failed. */
  static final class Totals implements RequestHandler<DynamodbEvent, StreamsEventResponse> {
    final List<String> seen = new ArrayList<>();

    @Override
    public StreamsEventResponse handleRequest(DynamodbEvent event, Context context) {
      StreamRecord first = event.getRecords().get(0).getDynamodb();
      seen.add(
          String.join(
              " ",
              context.getFunctionName(),
              first.getNewImage().get("id").getS(),
              first.getApproximateCreationDateTime().toInstant().toString()));
      return new StreamsEventResponse(
          event.getRecords().stream()
              .skip(1)
              .map(record -> new BatchItemFailure(record.getDynamodb().getSequenceNumber()))
              .toList());
    }
  }

  @Test
  void aRequestHandlerGetsLambdasEventAndItsResponseCounts() {
    try (Emulator emulator = Orders.open()) {
      Database db = emulator.newDatabase();
      db.freezeClock();
      db.setClock(Instant.parse("2030-01-01T12:00:00Z"));
      Totals totals = new Totals();
      db.trigger("Totals", totals, SETTINGS);
      db.client().putItem(order("a"));
      db.client().putItem(order("b"));
      assertEquals(2, db.drain());
      assertEquals(
          List.of("Totals a 2030-01-01T12:00:00Z", "Totals b 2030-01-01T12:00:00Z"), totals.seen);
    }
  }

  @Test
  void aCheckedExceptionAsKotlinThrowsOneIsRetried() {
    try (Emulator emulator = Orders.open()) {
      Database db = emulator.newDatabase();
      AtomicInteger calls = new AtomicInteger();
      UnaryOperator<String> handler =
          event -> calls.getAndIncrement() == 0 ? throwUnchecked(new IOException("busy")) : "";
      db.trigger("Totals", handler, SETTINGS);
      db.client().putItem(order("a"));
      assertEquals(2, db.drain(DrainOption.RETRY));
    }
  }

  @SuppressWarnings("unchecked")
  private static <E extends Exception> String throwUnchecked(Exception exception) throws E {
    throw (E) exception;
  }

  @Test
  void aHandlerMayBeALambdaExpressionOrReadAStreamOrAMap() {
    try (Emulator emulator = Orders.open()) {
      Database db = emulator.newDatabase();
      List<String> seen = new ArrayList<>();
      RequestHandler<DynamodbEvent, Void> expression =
          (event, context) -> {
            seen.add(event.getRecords().get(0).getEventName());
            return null;
          };
      RequestStreamHandler stream =
          (in, out, context) -> seen.add(new String(in.readAllBytes(), UTF_8));
      RequestHandler<Map<String, Object>, Map<String, Object>> map =
          new RequestHandler<>() {
            @Override
            public Map<String, Object> handleRequest(Map<String, Object> event, Context context) {
              seen.add(event.toString());
              return Map.of();
            }
          };
      db.trigger("Expression", expression, SETTINGS);
      db.trigger("Stream", stream, SETTINGS);
      db.trigger("Map", map, SETTINGS);
      db.client().putItem(order("a"));
      assertEquals(3, db.drain());
      seen.forEach(event -> assertContains("INSERT", event));
      assertFails("is no RequestHandler", () -> db.trigger("Map", "text"));
    }
  }
}
