package dynaloop.tests;

import static dynaloop.tests.Orders.assertFails;
import static dynaloop.tests.Orders.ids;
import static dynaloop.tests.Orders.order;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotSame;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dynaloop.Database;
import dynaloop.Emulator;
import dynaloop.FaultRule;
import dynaloop.Faults;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** One SDK client serves database after database, and no test may be able to tell. */
@Isolated
class ClientPoolTest {
  private final Emulator emulator = Orders.open();

  @AfterEach
  void close() {
    emulator.close();
    System.clearProperty("aws.retryMode");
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
  void aClientThatHadToRetryServesNoOtherDatabase() {
    Object first = sdkClientOf(db -> db.client().listTables());
    assertSame(
        first,
        sdkClientOf(
            db -> {
              db.setFaults(
                  new Faults().rules(new FaultRule().error("InternalServerError").times(1)));
              db.client().listTables();
            }));
    assertNotSame(first, sdkClientOf(db -> {}));
  }

  @Test
  void aClientFollowsTheSystemPropertiesOfItsOwnTest() {
    Object first = sdkClientOf(db -> {});
    System.setProperty("aws.retryMode", "standard");
    assertNotSame(first, sdkClientOf(db -> {}));
  }

  /** Runs a test on a new database, and gives an object that each SDK client has its own of. */
  private Object sdkClientOf(Consumer<Database> test) {
    try (Database db = emulator.newDatabase()) {
      test.accept(db);
      return db.client().serviceClientConfiguration().credentialsProvider();
    }
  }
}
