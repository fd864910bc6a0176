package dynaloop_test

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodbstreams"
	streamtypes "github.com/aws/aws-sdk-go-v2/service/dynamodbstreams/types"
)

func TestParallelTestsSeeTheSeedAndOnlyTheirOwnWrites(t *testing.T) {
	for i := range 50 {
		id := fmt.Sprint("order ", i)
		t.Run(id, func(t *testing.T) {
			t.Parallel()
			db := emulator.NewDatabase(t)
			check(t, put(t, db.Client(), order(id)))
			wantOrders(t, db, id, "seeded")
		})
	}
}

func TestAForkStartsFromThePresentAndThenGoesItsOwnWay(t *testing.T) {
	db := emulator.NewDatabase(t)
	check(t, put(t, db.Client(), order("before")))
	fork := db.Fork(t)
	check(t, put(t, fork.Client(), order("fork")))
	check(t, put(t, db.Client(), order("parent")))

	wantOrders(t, fork, "before", "fork", "seeded")
	wantOrders(t, db, "before", "parent", "seeded")
}

func TestResetReturnsToTheSeed(t *testing.T) {
	db := emulator.NewDatabase(t)
	check(t, put(t, db.Client(), order("new")))
	db.Reset()
	wantOrders(t, db, "seeded")
}

func TestADatabaseIsDroppedWhenItsTestEnds(t *testing.T) {
	listed := func(url string) bool {
		server, _, _ := strings.Cut(url, "/db/")
		response, err := http.Get(server + "/_dynaloop/databases")
		check(t, err)
		defer response.Body.Close()
		list, err := io.ReadAll(response.Body)
		check(t, err)
		return strings.Contains(string(list), `"`+path.Base(url)+`"`)
	}
	var url string
	t.Run("owner", func(t *testing.T) {
		if url = emulator.NewDatabase(t).URL(); !listed(url) {
			t.Errorf("%s is not listed during its test", url)
		}
	})
	if listed(url) {
		t.Errorf("%s is still listed", url)
	}
}

func TestSetenvPointsBothServicesAtTheDatabase(t *testing.T) {
	db := emulator.NewDatabase(t)
	db.Setenv()
	for _, name := range []string{"AWS_ENDPOINT_URL_DYNAMODB", "AWS_ENDPOINT_URL_DYNAMODB_STREAMS"} {
		if got := os.Getenv(name); got != db.URL() {
			t.Errorf("%s = %q, want %q", name, got, db.URL())
		}
	}
}

func TestConfigServesAStreamsClient(t *testing.T) {
	db := emulator.NewDatabase(t)
	check(t, put(t, db.Client(), order("new")))

	table, err := db.Client().DescribeTable(t.Context(), &dynamodb.DescribeTableInput{TableName: orders})
	check(t, err)
	arn := table.Table.LatestStreamArn
	streams := dynamodbstreams.NewFromConfig(db.Config())
	stream, err := streams.DescribeStream(t.Context(), &dynamodbstreams.DescribeStreamInput{StreamArn: arn})
	check(t, err)
	start, err := streams.GetShardIterator(t.Context(), &dynamodbstreams.GetShardIteratorInput{
		StreamArn:         arn,
		ShardId:           stream.StreamDescription.Shards[0].ShardId,
		ShardIteratorType: streamtypes.ShardIteratorTypeTrimHorizon,
	})
	check(t, err)
	page, err := streams.GetRecords(t.Context(), &dynamodbstreams.GetRecordsInput{ShardIterator: start.ShardIterator})
	check(t, err)
	if len(page.Records) != 1 || page.Records[0].EventName != streamtypes.OperationTypeInsert {
		t.Errorf("records = %+v, want one INSERT", page.Records)
	}
}
