package dynaloop.tests;

import static dynaloop.tests.Orders.assertFails;
import static dynaloop.tests.Orders.ids;
import static dynaloop.tests.Orders.order;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dynaloop.Database;
import dynaloop.Emulator;
import dynaloop.FaultRule;
import dynaloop.Faults;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.DynamoDbException;

/** One SDK client serves database after database, and no test may be able to tell. */
@Isolated
class ClientPoolTest {
  private final Emulator emulator = Orders.open();

  @AfterEach
  void close() {
    emulator.close();
    System.clearProperty("aws.maxAttempts");
  }

  @Test
  void nothingThatWasKeptFromOneDatabaseReachesTheNext() {
    Database first = emulator.newDatabase();
    DynamoDbClient kept = first.client();
    var pages = kept.scanPaginator(r -> r.tableName("orders"));
    var waiter = kept.waiter();
    waiter.waitUntilTableExists(r -> r.tableName("orders"));
    first.close();

    Database second = emulator.newDatabase();
    second.client().putItem(order("second"));
    assertFails("its test has ended", () -> kept.putItem(order("late")));
    assertFails("its test has ended", () -> pages.iterator().next());
    assertThrows(Exception.class, () -> waiter.waitUntilTableExists(r -> r.tableName("orders")));
    kept.close();
    assertEquals(1, second.requests().size());
    assertEquals(Set.of("seeded", "second"), ids(second.client()));
  }

  @Test
  void openDatabasesHaveClientsOfTheirOwn() {
    try (Database earlier = emulator.newDatabase()) {
      earlier.client().close();
    }
    Database one = emulator.newDatabase();
    DynamoDbClient ofOne = one.client();
    DynamoDbClient ofTwo = emulator.newDatabase().client();
    ofOne.putItem(order("one"));
    assertEquals(Set.of("seeded"), ids(ofTwo));
  }

  @Test
  void eachDatabaseHasAWholeBudgetOfRetries() {
    System.setProperty("aws.maxAttempts", "2");
    // The SDK's budget is spent after 100 retries.
    for (int i = 0; i < 120; i++) {
      assertEquals(2, attemptsAtAFailingRequest());
    }
  }

  @Test
  void aClientFollowsTheSystemPropertiesOfItsOwnTest() {
    try (Database earlier = emulator.newDatabase()) {
      earlier.client().listTables();
    }
    System.setProperty("aws.maxAttempts", "1");
    assertEquals(1, attemptsAtAFailingRequest());
  }

  private int attemptsAtAFailingRequest() {
    try (Database db = emulator.newDatabase()) {
      db.setFaults(new Faults().rules(new FaultRule().error("InternalServerError")));
      assertThrows(DynamoDbException.class, db.client()::listTables);
      return db.firedCounts().get(0);
    }
  }
}
