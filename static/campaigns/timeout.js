// Returns a signal that aborts a request after that many milliseconds. Safari before 16 has no AbortSignal.timeout.
function timeoutSignal(milliseconds) {
  const request = new AbortController();
  setTimeout(() => request.abort(), milliseconds);
  return request.signal;
}
