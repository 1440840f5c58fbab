-- For wrk. One gunicorn process tends to accept all of a burst of connections, which would leave the other
-- idle for the whole run. Closing one after every eighth request spreads them, as real visitors do.
local count, keeping, closing = 0, nil, nil

function init()
  keeping = wrk.format()
  wrk.headers["Connection"] = "close"
  closing = wrk.format()
end

function request()
  count = count + 1
  return count % 8 == 0 and closing or keeping
end
