package dynaloop

import (
	"bufio"
	"bytes"
	"cmp"
	"io"
	"net"
	"net/http"
)

// A directLine is one connection, used on the caller's goroutine. A control call is small, and
// http.Transport would hand each to two other goroutines.
type directLine struct {
	conn   net.Conn
	reader *bufio.Reader
	writer *bufio.Writer
}

// do is http.Client.Do. After an error the line can only be closed.
func (l *directLine) do(request *http.Request) (*http.Response, error) {
	if l.conn == nil {
		address := net.JoinHostPort(request.URL.Hostname(), cmp.Or(request.URL.Port(), "80"))
		conn, err := new(net.Dialer).DialContext(request.Context(), "tcp", address)
		if err != nil {
			return nil, err
		}
		l.conn, l.reader, l.writer = conn, bufio.NewReader(conn), bufio.NewWriter(conn)
	}
	deadline, _ := request.Context().Deadline()
	if err := cmp.Or(l.conn.SetDeadline(deadline), request.Write(l.writer), l.writer.Flush()); err != nil {
		return nil, err
	}
	response, err := http.ReadResponse(l.reader, request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(response.Body)
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, err
}

func (l *directLine) close() {
	if l.conn != nil {
		_ = l.conn.Close()
	}
}

// A linePool holds the lines that no call is using.
type linePool chan *directLine

// do is for a request that may be sent twice, since the server may have closed an idle line.
func (p linePool) do(request *http.Request) (*http.Response, error) {
	select {
	case line := <-p:
		if response, err := p.doOn(line, request); err == nil {
			return response, nil
		}
		request.Body, _ = request.GetBody()
	default:
	}
	return p.doOn(new(directLine), request)
}

func (p linePool) doOn(line *directLine, request *http.Request) (*http.Response, error) {
	response, err := line.do(request)
	if err == nil {
		select {
		case p <- line:
			return response, nil
		default:
		}
	}
	line.close()
	return response, err
}

func (p linePool) closeIdle() {
	for {
		select {
		case line := <-p:
			line.close()
		default:
			return
		}
	}
}
