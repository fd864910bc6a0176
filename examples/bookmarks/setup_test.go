package bookmarks

import (
	"context"
	"crypto/rand"
	"os"
	"testing"

	"dynaloop.example/dynaloop"
	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
)

var catalogue = []Course{
	{101, "はじめての DynamoDB", "山田 太郎"},
	{102, "Go 言語による並行処理", "佐藤 花子"},
	{123, "シングルテーブル設計入門", "鈴木 一郎"},
}

func prepare(ctx context.Context, repository *Repository) error {
	if err := repository.CreateTables(ctx); err != nil {
		return err
	}
	for _, course := range catalogue {
		if err := repository.PutCourse(ctx, course); err != nil {
			return err
		}
	}
	return nil
}

// The tables are made once, and each test gets its own copy of them.
var emulator = dynaloop.Emulator{Setup: func(ctx context.Context, client *dynamodb.Client) error {
	return prepare(ctx, NewRepository(client, ""))
}}

func newRepository(t *testing.T) *Repository {
	t.Parallel()
	if endpoint := os.Getenv("DYNALOOP_ENDPOINT"); endpoint != "" {
		return repositoryAt(t, endpoint)
	}
	return NewRepository(emulator.NewDatabase(t).Client(), "")
}

// repositoryAt uses a server that already runs. There the tests share one database, so each makes
// tables of its own and deletes them.
func repositoryAt(t *testing.T, endpoint string) *Repository {
	client := dynamodb.New(dynamodb.Options{
		BaseEndpoint: &endpoint,
		Region:       "ap-northeast-1",
		Credentials: aws.CredentialsProviderFunc(func(context.Context) (aws.Credentials, error) {
			return aws.Credentials{AccessKeyID: "test", SecretAccessKey: "test"}, nil
		}),
	})
	repository := NewRepository(client, rand.Text()+"-")
	check(t, prepare(t.Context(), repository))
	t.Cleanup(func() { check(t, repository.DeleteTables(context.Background())) })
	return repository
}
