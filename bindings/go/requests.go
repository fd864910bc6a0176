package dynaloop

import (
	"encoding/json"
	"net/http"
	"strings"
)

const reportedRequests = 20

// A LoggedRequest is one entry of a database's request log. Text that does not apply is empty.
type LoggedRequest struct {
	Operation string
	Table     string
	// Error is the error's type, such as "ConditionalCheckFailedException".
	Error   string
	Message string
	// Explanation says why the request failed or found nothing, where the data can tell.
	Explanation string
	// Request is the request's JSON, or a JSON string with its start if it was long.
	Request json.RawMessage
}

// String returns the request as it appears in the log of a failed test.
func (r LoggedRequest) String() string {
	text := r.Operation
	if r.Table != "" {
		text += " " + r.Table
	}
	if r.Error != "" {
		text += " -> " + r.Error + ": " + r.Message
	}
	for line := range strings.Lines(r.Explanation) {
		text += "\n    " + strings.TrimSuffix(line, "\n")
	}
	return text
}

type requestLog struct{ Requests []LoggedRequest }

// Requests returns the database's latest requests with their explanations, oldest first.
func (db *Database) Requests() []LoggedRequest {
	db.tb.Helper()
	var log requestLog
	db.control(http.MethodGet, "requests", nil, &log)
	return log.Requests
}

func (db *Database) logRequests() {
	db.tb.Helper()
	var log requestLog
	// If the server is gone, dropping the database says so.
	err := db.server.control(http.MethodGet, "/"+db.name+"/requests", nil, &log)
	if err != nil || len(log.Requests) == 0 {
		return
	}
	report := "dynaloop: last requests"
	for _, request := range log.Requests[max(0, len(log.Requests)-reportedRequests):] {
		report += "\n  " + request.String()
	}
	db.tb.Log(report)
}
